extends SceneTree
## The frame of frame.c with DIRTY, through Godot 4. Its arguments are the width and the height.


func _initialize() -> void:
	await process_frame
	var size := Vector2i(int(OS.get_cmdline_user_args()[0]), int(OS.get_cmdline_user_args()[1]))
	var screen := SubViewport.new()
	screen.size = size
	root.add_child(screen)
	var least := INF
	for run in 5:
		var world := ScreeWorld2D.new()
		world.source = ScreeWorld2D.SOURCE_EMPTY
		world.size = size
		world.threads = 1
		screen.add_child(world)
		world.place(Rect2(0, 20, size.x / 2.0, size.y / 3.0), {material = "sand"})
		for index in 20:
			world.add_body(Rect2i(15 * index, 0, 10, 10), {material = "wood"})
		world.impact.connect(func(_event: Dictionary) -> void: pass)
		var start := Time.get_ticks_usec()
		for frame in 200:
			world.step()
			world.update_picture()
		least = minf(least, (Time.get_ticks_usec() - start) / 200000.0)
		world.free()
	print("%.3f" % least)
	quit()
