extends "suite.gd"
## It runs from an exported pack.


func test_an_export_holds_a_scene_and_what_that_includes() -> void:
	equal(FileAccess.file_exists("res://project.godot"), false)
	equal(cells_of(add(load("res://level.tscn").instantiate(), root), "goo"), 400)


func test_a_picture_opens_as_it_was_imported() -> void:
	var world := add(ScreeWorld2D.new(), root, {source = ScreeWorld2D.SOURCE_FILE, world_file = "res://levels/block.png"})
	equal(world.get_world_def().bounds, Rect2i(0, 0, 6, 5))
	equal(cells_of(world, "sand"), 30)
