extends "suite.gd"
## The nodes below a world, and Godot's own bodies on it.


func test_a_character_walks_digs_and_is_teleported() -> void:
	var world := room({scale = Vector2(3, 3), position = Vector2(40, 0)})
	var group := add(Node2D.new(), world, {position = Vector2(20, 10)})
	var hero: ScreeCharacter2D = add(ScreeCharacter2D.new(), group, {position = Vector2(10, 40)})
	hero.steer(Vector2(30, 0))
	run(world, 60)
	equal([hero.is_on_ground(), hero.position.y, hero.get_velocity()], [true, 70.0, Vector2(30, 0)])
	near(hero.position.x, 39, 2)
	hero.steer(Vector2.ZERO)
	hero.position.x = 100
	hero.size = Vector2i(4, 8)
	world.dig(Rect2i(110, 80, 20, 10))
	run(world, 60)
	equal([hero.get_state().box.size, hero.position.y], [Vector2i(4, 8), 80.0])
	hero.free()
	equal(world.list_characters(), [])


func test_a_sprite_becomes_a_body_where_it_is_drawn() -> void:
	var world := room({gravity = 0})
	var image := Image.create_empty(20, 10, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(10, 0, 5, 10), Color.RED)
	var body := crate(world, Vector2(100, 20), {
		texture = ImageTexture.create_from_image(image), hframes = 2, frame = 1, flip_h = true,
		centered = false, scale = Vector2(2, 2), rotation = PI / 2,
	})
	equal(cells_of(world, "wood", Rect2i(80, 30, 20, 10)), 200)
	equal(world.render(Rect2i(90, 35, 1, 1)).get_pixel(0, 0).g < 0.1, true)
	run(world, 2)
	near(body.position.distance_to(Vector2(100, 20)), 0, 0.01)
	near(body.scale.distance_to(Vector2(2, 2)), 0, 0.01)
	equal(world.node_of_body(body.get_id()), body)


func test_a_body_falls_is_hit_and_is_destroyed() -> void:
	var world := room()
	var body := crate(world, Vector2(50, 20))
	var heard: Array[String] = []
	body.hit.connect(heard.append.bind("hit").unbind(1))
	body.destroyed.connect(heard.append.bind("destroyed"))
	run(world, 90)
	near(body.position.y, 74, 0.6)
	body.position = Vector2(150, 74)
	world.step()
	near(body.get_state().position.x, 150, 0.1)
	world.dig(Rect2i(130, 50, 40, 30))
	run(world, 3)
	equal([heard, body.is_present(), body.apply_impulse(Vector2.UP)], [["hit", "destroyed"], false, false])
	var late := crate(world, Vector2(50, 20), {texture = null})
	run(world, 3)
	late.texture = body.texture
	world.step()
	equal(late.is_present(), true)
	crate(world, Vector2(90, 20), {made_of = "water"})
	run(world, 3)
	refused(false, "solid")


func test_a_kinematic_body_follows_its_node_and_carries_its_load() -> void:
	var world := room()
	var lift := crate(world, Vector2(50, 70), {kinematic = true})
	var cargo := crate(world, Vector2(50, 58))
	for tick in 60:
		lift.position.y -= 0.5
		world.step()
	run(world, 60)
	near(lift.position.y, 40, 0.1)
	near(cargo.position.y, 28, 1)


func test_joints_hold_drive_and_drag() -> void:
	var world := room()
	var axle: ScreeJoint2D = add(ScreeJoint2D.new(), world, {position = Vector2(50, 30), first = ^"../Wheel"})
	var wheel := crate(world, Vector2(50, 30), {name = "Wheel"})
	var towed := crate(world, Vector2(150, 30), {name = "Towed"})
	var hand := add(ScreeJoint2D.new(), world, {position = towed.position, first = ^"../Towed", kind = Scree.DRAG})
	world.step()
	axle.motor_torque = 1e7
	axle.motor_speed = 2
	hand.position = Vector2(120, 20)
	run(world, 90)
	near(wheel.angular_velocity, 2, 0.05)
	near(wheel.position.y, 30, 0.2)
	near(towed.position.distance_to(Vector2(120, 20)), 0, 2)
	wheel.free()
	world.step()
	equal(axle.is_present(), false)


func test_a_source_moves_and_stops_and_a_sensor_tells_of_visitors() -> void:
	var world := room()
	var tap: ScreeSource2D = add(ScreeSource2D.new(), world, {made_of = "sand", rate = 20, position = Vector2(9, 9)})
	for tick in 60:
		tap.position.x += 1
		tap.rate = 20
		world.step()
	tap.flowing = false
	run(world, 30)
	equal(cells_of(world, "sand"), 20)
	tap.flowing = true
	run(world, 30)
	equal(cells_of(world, "sand"), 30)

	var sensor: ScreeSensor2D = add(ScreeSensor2D.new(), world, {position = Vector2(150, 70)})
	var body := crate(world, Vector2(150, 20))
	var heard := []
	sensor.entered.connect(func(node: Node2D, _ids: Dictionary) -> void: heard.append(node))
	sensor.exited.connect(heard.append.bind("exited").unbind(2))
	run(world, 60)
	for tick in 40:
		sensor.position.x -= 1
		world.step()
	equal(heard, [body, "exited"])


func test_a_save_gives_each_node_its_thing_again() -> void:
	var world := room()
	var kept := crate(world, Vector2(50, 20), {name = "Kept"})
	var burnt := crate(world, Vector2(150, 20), {name = "Burnt"})
	add(ScreeSource2D.new(), world, {name = "Tap", position = Vector2(100, 9)})
	world.dig(Rect2i(140, 10, 20, 20))
	run(world, 20)
	var bytes := world.encode_save()
	var then := [world.hash(), kept.position]
	run(world, 20)
	equal(world.decode_save(bytes), true)
	equal([world.hash(), kept.position], then)
	equal([burnt.is_present(), cells_of(world, "wood"), world.list_flows().size()], [false, 144, 1])
	world.reload()
	equal([burnt.is_present(), kept.position], [true, Vector2(50, 20)])


func test_a_snapshot_restores_the_nodes_too() -> void:
	var world := room()
	var early := crate(world, Vector2(50, 20))
	run(world, 5)
	var snapshot := world.snapshot()
	var then := [world.hash(), early.position]
	var late := crate(world, Vector2(150, 20))
	world.dig(Rect2i(30, 0, 40, 70))
	run(world, 5)
	equal(world.restore(snapshot), true)
	equal([world.hash(), early.position], then)
	equal([early.is_present(), late.is_present()], [true, false])


func test_a_world_and_its_nodes_may_leave_the_tree_and_come_back() -> void:
	var world := room()
	var body := crate(world, Vector2(50, 20))
	run(world, 5)
	var then := world.hash()
	root.remove_child(world)
	root.add_child(world)
	body.reparent(add(Node2D.new(), world))
	equal([world.hash(), body.is_present()], [then, true])


func test_a_move_of_a_parent_or_while_out_of_the_tree_teleports_at_once() -> void:
	var world := room()
	var car := add(Node2D.new(), world, {rotation = 0.3})
	var body := crate(car, Vector2(50, 20))
	var start := body.get_state().position as Vector2
	car.position.x += 60
	near(body.get_state().position.x, start.x + 60, 0.01)
	car.remove_child(body)
	body.position = Vector2(20, 30)
	world.add_child(body)
	near(world.get_body(body.get_id()).position.distance_to(Vector2(20, 30)), 0, 0.8)


func test_a_save_as_the_scene_leaves_the_tree_is_whole() -> void:
	var world := room()
	crate(world, Vector2(50, 20)).get_id()
	var saves := []
	world.tree_exiting.connect(func() -> void: saves.append(world.encode_save()))
	world.free()
	world = room()
	world.decode_save(saves[0])
	run(world, 2)
	equal(cells_of(world, "wood"), 144)


class Breeder:
	extends ScreeBody2D

	func _notification(what: int) -> void:
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and get_parent().get_child_count() < 99:
			for index in 20:
				add_sibling(ScreeSensor2D.new())


func test_a_script_may_add_nodes_while_the_world_moves_one() -> void:
	var world := room()
	var breeder := add(Breeder.new(), world, {texture = crate(world, Vector2(90, 20)).texture, position = Vector2(50, 20)})
	crate(world, Vector2(150, 20))
	breeder.set_notify_local_transform(true)
	run(world, 9)
	equal(world.list_sensors().size(), 100)


func test_a_node_that_was_spawned_and_freed_is_awaited_after_a_restore() -> void:
	var world := room()
	var tap := add(ScreeSource2D.new(), world, {position = Vector2(20, 9)})
	var creature := add(ScreeCharacter2D.new(), world, {position = Vector2(50, 80), scene_file_path = "res://bat.tscn"})
	var snapshot := world.snapshot()
	creature.free()
	tap.position.x = 120
	world.step()
	world.restore(snapshot)
	run(world, 2)
	equal([world.get_awaited_nodes().values(), world.list_flows()[0].rect.get_center().x], [["res://bat.tscn"], 120])
	creature = add(ScreeCharacter2D.new(), world, {name = world.get_awaited_nodes().keys()[0]})
	equal([world.list_characters().size(), creature.position], [1, Vector2(50, 80)])


func caves() -> ScreeWorld2D:
	var world := ScreeWorld2D.new()
	var hero := add(ScreeCharacter2D.new(), world, {name = "Hero", flies = true})
	add(Camera2D.new(), hero, {zoom = Vector2(4, 4)})
	return add(world, root, {source = ScreeWorld2D.SOURCE_CAVES, store = "user://caves.screedb"})


func test_an_endless_world_follows_the_camera_and_lasts() -> void:
	var world := caves()
	var hero: ScreeCharacter2D = world.get_node("Hero")
	var generated: Array[Rect2i] = []
	world.chunk_generated.connect(generated.append)
	await frames(2)
	hero.steer(Vector2(400, 0))
	while hero.position.x < 1200 and world.get_state().tick < 600:
		world.place(Scree.disc(hero.position, 24), {material = "empty"})
		await physics_frame
	equal([world.stream_runs(Rect2i(1200, 0, 9, 9)), world.stream_runs(Rect2i(0, 0, 9, 9))], [true, false])
	equal(generated.size() > 40, true)
	world.game_data = ["pick"]
	var left := hero.position
	refused(world.encode_save(), "store")
	world.queue_free()
	root.remove_child(world)

	world = caves()
	await frames(3)
	hero = world.get_node("Hero")
	equal([world.game_data, world.list_characters().size(), hero.is_present()], [["pick"], 1, true])
	near(hero.position.x, left.x, 30)


func with_shape(body: PhysicsBody2D, shape: Shape2D, at: Vector2) -> PhysicsBody2D:
	add(CollisionShape2D.new(), body, {shape = shape})
	return add(body, root, {position = at})


func test_a_rigid_body_rests_on_terrain_and_falls_when_that_is_dug() -> void:
	var ball: RigidBody2D = with_shape(RigidBody2D.new(), CircleShape2D.new(), Vector2(200, -600))
	var world := room({running = true, scale = Vector2(4, 4)})
	await frames(200)
	near(ball.position.y, 310, 1)
	equal(ball.sleeping, true)
	world.dig(Rect2i(30, 80, 40, 10))
	await frames(60)
	near(ball.position.y, 350, 1)


func test_a_character_body_walks_over_hills_and_sand() -> void:
	var box := RectangleShape2D.new()
	box.size = Vector2(24, 48)
	for shape: Shape2D in [box, CapsuleShape2D.new()]:
		var world := room({running = true, scale = Vector2(4, 4), size = Vector2i(600, 100)})
		for x in 600:
			var top := roundi(60 + 14 * sin(x / 30.0))
			world.place(Rect2i(x, top, 1, 100), {material = "stone" if x < 300 else "sand"})
		var walker: CharacterBody2D = with_shape(CharacterBody2D.new(), shape, Vector2(60, 200))
		walker.floor_snap_length = 8
		var grounded := 0
		for frame in 600:
			await physics_frame
			walker.velocity = Vector2(220, walker.velocity.y + 16)
			walker.move_and_slide()
			grounded += int(walker.is_on_floor())
		near(walker.position.x, 2100, 200)
		near(grounded, 600, 60)
		equal(walker.get_last_slide_collision().get_collider(), world)
		walker.free()
		world.free()
