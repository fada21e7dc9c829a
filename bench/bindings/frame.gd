extends SceneTree
## The frame of frame.c with DIRTY, through Godot 4. Its arguments are the width and the height.


func _initialize() -> void:
	await process_frame
	var size := Vector2i(int(OS.get_cmdline_user_args()[0]), int(OS.get_cmdline_user_args()[1]))
	var screen := SubViewport.new()
	screen.size = size
	root.add_child(screen)
	var least := PackedFloat64Array()
	least.resize(200)
	least.fill(INF)
	for run in 10:
		var world := ScreeWorld2D.new()
		world.source = ScreeWorld2D.SOURCE_EMPTY
		world.size = size
		world.threads = 1
		screen.add_child(world)
		world.place(Rect2(0, 20, size.x / 2.0, size.y / 3.0), {material = "sand"})
		for index in 20:
			world.add_body(Rect2i(15 * index, 0, 10, 10), {material = "wood"})
		world.impact.connect(func(_event: Dictionary) -> void: pass)
		for frame in least.size():
			var start := Time.get_ticks_usec()
			world.step()
			world.update_picture()
			least[frame] = minf(least[frame], (Time.get_ticks_usec() - start) / 1000.0)
		world.free()
	var sum := 0.0
	for each in least:
		sum += each
	print("%.3f" % (sum / least.size()))
	quit()
