# `run` starts this suite in Godot's headless build, as a game's server would.
extends "stage.gd"


func test_the_node_makes_nothing_and_says_nothing() -> void:
	var rain := ScreeParticles.new()
	add_child(rain)
	yield(frames(3), "waited")
	rain.restart()
	expect(rain.get_visibility_aabb() == AABB(), "it made particles")
	expect(rain._get_configuration_warning() == "", rain._get_configuration_warning())
