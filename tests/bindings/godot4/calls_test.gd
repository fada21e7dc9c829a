extends "suite.gd"
## The methods of ScreeWorld2D, and its materials. Its argument is the root of Scree's sources.


func source(file: String) -> String:
	return FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0].path_join(file))


func test_every_call_of_the_engine_has_a_member() -> void:
	var members: Dictionary = JSON.parse_string(source("bindings/godot4/src/members.g.json"))
	var world := room()
	var calls := RegEx.create_from_string("SCREE_API scree_status\\s+(scree_(?!default_)(\\w+))")
	var found := calls.search_all(source("include/scree/scree.h"))
	equal(found.size() > 100, true)
	for each in found:
		var member: String = members.get(each.strings[1], each.strings[2])
		equal([member, member in world or ClassDB.class_has_method("Scree", member)], [member, true])


func test_one_node_runs_the_showcase_to_its_pinned_hash() -> void:
	var world: ScreeWorld2D = add(ScreeWorld2D.new(), root)
	while world.get_state().tick < 300:
		await physics_frame
	var pinned := RegEx.create_from_string("(\\w+) showcase\n").search(source("tests/hashes/pinned.txt"))
	equal(String.num_uint64(world.hash(), 16).lpad(16, "0"), pinned.strings[1])


func test_it_ticks_60_times_a_second_at_any_physics_rate() -> void:
	for rate: int in [30, 120, 60]:
		Engine.physics_ticks_per_second = rate
		await frames(8)
		var world := room({running = true})
		await frames(rate)
		near(world.get_state().tick, 60, 2)


func test_calls_take_and_give_godots_types() -> void:
	var world := room()
	equal(world.place_counted(Scree.disc(Vector2(50.7, 20.2), 1), {material = &"sand"}), 5)
	equal(world.read_materials(Rect2i(50, 20, 3, 1)), PackedInt32Array([7, 7, 0]))
	var hit := world.cast_ray(Vector2(9, 0), Vector2(9, 99))
	equal([hit.hit, hit.cell, hit.normal], [true, Vector2i(9, 80), Vector2.UP])
	equal(world.dig(Scree.line(Vector2(0, 90), Vector2(9, 90))), [{material = 2, cells = 10}])
	equal(world.stain(Rect2(20, 90, 2, 2), Color.RED, ["stone"]), 4)
	equal(world.render(Rect2i(20, 90, 1, 1)).get_pixel(0, 0).r > 0.5, true)
	equal(world.place(world.read_stencil(Rect2i(0, 70, 30, 30)), {}), true)
	var body := world.add_body(Rect2i(100, 0, 8, 4), {material = "wood", name = "żółw", settings = {user_data = -1}})
	equal([world.get_body(body).name, world.list_bodies()[0].user_data], ["żółw", -1])
	equal(world.render_body(body).image.get_size(), Vector2i(8, 4))
	equal(world.apply_impulse(body, Vector2(100, 0)), true)
	equal(world.obstacle_polygons(Rect2i(150, 70, 20, 20))[0].points[0].y, 80.0)
	for index in 70:
		world.add_character({position = Vector2(10 + 2 * index, 60)})
	equal(world.list_characters().size(), 70)


func test_bad_input_is_logged_and_changes_nothing() -> void:
	var world := room()
	var before := world.hash()
	var box := Rect2i(0, 0, 5, 5)
	refused(world.place(box, {material = "snad"}), "sand")
	refused(world.place(box, {materal = "sand"}), "there is no key 'materal'")
	refused(world.place("box", {material = "sand"}), "shape: expected Dictionary, but got String")
	refused(world.place(box, {material = 70000}), "out of range")
	refused(world.place(Scree.disc(Vector2(NAN, 0), 2), {material = 1}), "outside any world")
	refused(world.place({kind = Scree.STENCIL, rect = box, materials = [1, 1], crumbs = [1]}, {}), "1 items")
	refused(world.get_body(99), "body")
	refused(world.read_materials(Rect2i(0, 0, 100000, 100000)), "the limit is")
	refused(world.stream_commit(true), "not endless")
	refused(world.restore(null), "snapshot")
	refused(world.render(Rect2i()), "each side")
	refused(world.decode_save(PackedByteArray([1, 2, 3])), "too short")
	refused(Scree.stencil(null, Vector2i(), "wood"), "Image")
	world.gravity = -5
	refused(false, "gravity")
	equal(world.gravity, 300.0)
	world.world_file = "res://nothing.toml"
	world.source = ScreeWorld2D.SOURCE_FILE
	refused(world.reload(), "res://nothing.toml: there is no such file")
	equal(world.hash(), before)


func test_events_are_signals_whose_handlers_may_do_anything() -> void:
	var world := room()
	var heard: Array[Dictionary] = []
	world.exploded.connect(heard.append)
	world.explode({at = Vector2(50, 80), radius = 9})
	world.step()
	equal([heard.size(), heard[0].at, heard[0].magnitude], [1, Vector2(50, 80), 9.0])
	world.exploded.connect(world.reload.unbind(1))
	world.explode({at = Vector2(50, 80), radius = 9})
	world.explode({at = Vector2(90, 80), radius = 9})
	world.step()
	equal([heard.size(), world.get_state().tick], [3, 0])


func test_it_opens_a_scene_a_picture_and_a_save() -> void:
	var world: ScreeWorld2D = add(load("res://level.tscn").instantiate(), root)
	equal(cells_of(world, "goo"), 400)
	world.game_data = {gold = 3}
	equal(world.save("user://żółw.scree"), true)
	var saved := world.hash()

	var slime := ScreeMaterial.new()
	slime.name = "slime"
	slime.color = Color.MAGENTA
	var image := Image.create_empty(6, 5, false, Image.FORMAT_RGBA8)
	image.fill(Color.MAGENTA)
	image.save_png("user://level.png")
	world.world_file = "user://level.png"
	world.materials = [slime]
	equal([cells_of(world, "slime"), world.game_data], [30, null])

	world.world_file = "user://żółw.scree"
	equal([world.game_data, world.hash()], [{gold = 3}, saved])


func test_a_material_keeps_only_what_differs_and_reaches_a_running_world() -> void:
	var syrup := ScreeMaterial.new()
	syrup.name = "sy\"rup"
	syrup.inherits = "oil"
	equal([syrup.state, syrup.burn_enabled], [Scree.LIQUID, true])
	syrup.density = 1000
	syrup.burn_enabled = false
	syrup.cooled_enabled = true
	syrup.cooled_into = "wax"
	syrup.temperature_enabled = true
	syrup.temperature = 55
	syrup.tags = ["sweet"]
	ResourceSaver.save(syrup, "user://syrup.tres")
	syrup = load("user://syrup.tres")
	equal([syrup.changes.size(), syrup.property_get_revert("burn_enabled")], [7, true])
	var world := room({materials = [syrup]})
	world.place(Rect2i(0, 0, 1, 1), {material = syrup.name})
	equal(world.read_temperatures(Rect2i(0, 0, 1, 1))[0], 55.0)
	syrup.density = 1400
	equal(world.get_material_info(syrup.name).density, 1400.0)
	syrup.density = syrup.property_get_revert("density")
	equal(world.get_material_info(syrup.name).density, world.get_material_info("oil").density)
	syrup.cooled_into = "wux"
	refused(false, "wux")
