-- usage: luajit test.lua PROJECT_FOLDER
local ffi = require("ffi")
local scree = require("scree")
local api = require("scree_c")
local failures = 0

local function test(name, body)
  local passed, message = pcall(body)
  print(passed and "ok Lua: " .. name or "FAILED Lua: " .. name .. ": " .. tostring(message))
  failures = failures + (passed and 0 or 1)
end

local function equal(actual, expected)
  if actual ~= expected then error(tostring(actual) .. " is not " .. tostring(expected), 2) end
end

local function refuses(part, ...)
  local passed, message = pcall(...)
  if passed or not message:find(part, 1, true) then error("not refused so: " .. tostring(message), 2) end
end

local function read(name)
  local file = assert(io.open(arg[1] .. "/" .. name))
  return file:read("*a"), file:close()
end

local function run(world, ticks)
  for _ = 1, ticks do world:step() end
  return world
end

local function room() return scree.World.create({ bounds = { 0, 0, 200, 100 } }) end

test("every function of the headers is declared, and every call of the engine is a method", function()
  local found = 0
  for symbol in read("include/scree/scree.h"):gmatch("SCREE_API scree_status (scree_[%w_]+)") do
    assert(scree.C[symbol] and (api.calls[symbol] or symbol:find("^scree_default_")), symbol)
    found = found + 1
  end
  assert(found > 100)
  local occlusion = ffi.load("scree_occlusion")
  for symbol in read("include/scree/scree_occlusion.h"):gmatch("SCREE_API [%w_ *]+ (scree_[%w_]+)") do
    assert(occlusion[symbol])
  end
end)

test("the showcase has its pinned hash", function()
  local hash = run(scree.World.load_builtin("showcase"), 300):hash()
  equal(bit.tohex(hash), read("tests/hashes/pinned.txt"):match("(%x+) showcase\n"))
end)

test("a character lands, digs and is listed", function()
  local world = room()
  world:place(scree.rect(0, 60, 200, 40), { material = "stone" })
  local hero = world:add_character({ position = { x = 50, y = 30 }, user_data = 2ULL ^ 63 + 1 })
  local state = run(world, 60):get_character(hero)
  assert(state.on_ground and state.ground_body == nil)
  equal(state.position.y, 60)
  equal(world:list_characters()[1].user_data, 2ULL ^ 63 + 1)
  assert(world:cast_ray({ 9, 0 }, { 9, 99 }, { filter = { mask = 1 } }).hit)
  local taken = world:dig(scree.rect(40, 60, 20, 10))
  equal(taken[1].cells, 200)
  equal(world:get_material(taken[1].material).name, "stone")
  equal(run(world, 60):get_character(hero).position.y, 70)
end)

test("a field sets its flag, and a list its count", function()
  local world = room()
  equal(world:place_counted(scree.rect(0, 0, 4, 4), { material = "iron", temperature = 0 }), 16)
  equal(world:place_counted(scree.rect(0, 0, 8, 4), { material = "wall", over = { "empty" } }), 16)
  equal(world:read_temperatures({ 0, 0, 1, 1 })[1], 0)
  local stencil = world:read_stencil({ 0, 0, 8, 4 })
  equal(world:place_counted(stencil), 0)
  stencil.rect.x = 100
  equal(world:place_counted(stencil), 32)
end)

test("long lists, names, joints and events", function()
  local world = room()
  for index = 0, 39 do
    world:add_body(scree.rect(5 * index, 10, 4, 6), { material = "iron", name = "bör" .. index })
  end
  local bodies = world:list_bodies()
  equal(bodies[40].name, "bör39")
  local rope = world:add_joint({ kind = scree.ROPE, first = bodies[1].id, at = { 2, 0 }, length = 30 })
  local impacts = 0
  for _ = 1, 90 do
    for _, event in ipairs(run(world, 1):list_events()) do
      impacts = impacts + (event.kind == scree.IMPACT and 1 or 0)
    end
  end
  assert(impacts >= 39)
  assert(math.abs(world:get_joint(rope).travel - 30) < 0.2)
end)

test("it draws into the game's memory", function()
  local world, pixels = room(), ffi.new("scree_color[2]")
  world:place(scree.stencil({ 0, 0, 1, 1 }, { "stone" }, { { 1, 2, 3 } }))
  world:render({ 0, 0, 2, 1 }, { pixels = pixels, capacity = 2 })
  assert(pixels[0].b == 3 and pixels[1].a == 0)
  refuses("render:", world.render, world, { 0, 0, 3, 1 }, { pixels = pixels, capacity = 2 })
  local picture = world:render_body(world:add_body(scree.rect(9, 9, 6, 5), { material = "wood" }))
  equal(world:place_counted(scree.stencil({ 50, 0, 1, 1 }, { "stone" }, picture.pixels:sub(1, 4))), 1)
  equal(#picture.pixels, 4 * 30)
end)

test("saves and snapshots go on alike", function()
  local world = run(scree.World.load_builtin("boats"), 20)
  local copy, moment = scree.World.decode_save(world:encode_save()), world:snapshot()
  run(world, 10):restore(moment)
  equal(run(world, 20):hash(), run(copy, 20):hash())
end)

test("a stream's world keeps its stream", function()
  local def = { file = "lua.screedb", generator = scree.cave_generator() }
  local world = scree.Stream.open(def):world()
  collectgarbage()
  world.stream:set_areas({ { 0, 0, 100, 100 } })
  assert(#run(world, 3).stream:list_events() == 0 and #world:count() > 0)
  world.stream:set_game_data("a\0b")
  world.stream:commit(true)
  world.stream:close()
  refuses("step:", world.step, world)
  equal(scree.Stream.open(def):get_game_data(), "a\0b")
end)

test("a stream that is collected lets go of its file", function()
  scree.Stream.open({ file = "dropped.screedb" })
  collectgarbage()
  collectgarbage()
  scree.Stream.open({ file = "dropped.screedb" }):close()
end)

test("a mistake is an error that names its cause, and changes nothing", function()
  local world = room()
  local before, shape = world:hash(), scree.rect(0, 0, 5, 5)
  refuses("no field 'materal'", world.place, world, shape, { materal = "sand" })
  refuses("snad", world.place, world, shape, { material = "snad" })
  refuses("'material' is out of range", world.place, world, shape, { material = 65537 })
  refuses("'x' is out of range", world.dig, world, scree.disc(0 / 0, 0, 3))
  refuses("'velocity' must be a table", world.steer, world, 1, 60, 0)
  refuses("'world' must be", world.step)
  refuses("differ in length", world.place, world, scree.stencil({ 0, 0, 2, 1 }, { 1, 1 }, { {} }))
  refuses("'glow' must point", world.render, world, { 0, 0, 9, 9 }, { capacity = 81, glow = {} })
  refuses("'capacity' is out of range", world.render, world, { 0, 0, 9, 9 }, { capacity = -1 })
  refuses("'only' must be a list", world.dig, world, shape, { only = { wood = true } })
  refuses("'only' must be a list", world.dig, world, shape, { only = ffi.new("uint16_t[1]") })
  refuses("out of range", world.place, world, shape, { material = 65537ULL })
  refuses("missing.toml", scree.World.load, "missing.toml")
  refuses("any thread", scree.Stream.open, { file = "f", generator = { fill = print } })
  equal(world:hash(), before)
  world:destroy()
  refuses("step:", world.step, world)
end)

os.exit(failures == 0)
