extends "suite.gd"
## What reaches the screen. It needs a display. Its second argument names a file for a screenshot.


func screen() -> Image:
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


func test_the_screen_shows_the_cells_as_the_camera_moves() -> void:
	var world := room({size = Vector2i(2000, 1000), glow = 0, scale = Vector2(2, 2), running = true})
	world.place(Rect2i(900, 700, 400, 300), {material = "brick"})
	world.place(Scree.disc(Vector2(1000, 600), 40), {material = "sand"})
	var camera: Camera2D = add(Camera2D.new(), root, {anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT})
	for corner: Vector2i in [Vector2i(0, 0), Vector2i(801, 533), Vector2i(900, 560)]:
		camera.position = corner * 2
		await frames(20)
		var shown := await screen()
		var cells := world.render(Rect2i(corner, shown.get_size() / 2.0))
		var wrong := 0
		for y in cells.get_height():
			for x in cells.get_width():
				var cell := cells.get_pixel(x, y)
				var wanted := cell if cell.a == 1 else RenderingServer.get_default_clear_color()
				var seen := shown.get_pixel(2 * x, 2 * y + 1)
				wrong += int((cell.a == 0 or cell.a == 1) and absf(seen.r - wanted.r) + absf(seen.b - wanted.b) > 0.02)
		equal(wrong, 0)


func test_only_what_has_changed_is_uploaded() -> void:
	var world := room({size = Vector2i(600, 300)})
	equal([world.update_picture(), world.update_picture()], [15, 0])
	world.dig(Rect2i(50, 90, 4, 4))
	equal(world.update_picture() in [1, 2], true)


func test_lava_lights_what_is_near_it() -> void:
	var world := room()
	var dark := await screen()
	world.place(Rect2i(118, 60, 20, 20), {material = "lava"})
	var lit := await screen()
	equal(lit.get_pixel(128, 56).r > dark.get_pixel(128, 56).r + 0.1, true)
	equal(lit.get_pixel(30, 56), dark.get_pixel(30, 56))


func test_the_demos_miner_digs_gold() -> void:
	var demo := add(load("res://addons/scree2d/demo/demo.tscn").instantiate(), root)
	for frame in 240:
		await physics_frame
		if frame % 12 == 0 and demo.gold < 30:
			demo.dig_towards(Vector2(98, 150))
	equal(demo.gold >= 30, true)
	near(demo.get_node("Ball").position.y, 120, 40)
	equal(absf(demo.get_node("World/Wheel").angular_velocity) > 0.1, true)
	(await screen()).save_png(OS.get_cmdline_user_args()[1])
