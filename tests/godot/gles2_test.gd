# `run` starts this suite under GLES2, which has no GPU particles.
extends "stage.gd"


func test_the_node_warns_and_the_game_runs_on() -> void:
	var rain := add_rain()
	yield(frames(3), "waited")
	rain.restart()
	expect("GLES2" in rain._get_configuration_warning(), "there is no warning")
