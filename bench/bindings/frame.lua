-- The frame of frame.c, through Lua.
local scree = require("scree")
local view = { x = 0, y = 0, width = tonumber(arg[1]), height = tonumber(arg[2]) }
local cells = view.width * view.height
local canvas = { pixels = require("ffi").new("scree_color[?]", cells), capacity = cells }
local least = {}
for _ = 1, 10 do
  local world = scree.World.create({ bounds = view }, nil, { threads = 1 })
  world:place(scree.rect(0, 20, view.width / 2, view.height / 3), { material = "sand" })
  for index = 0, 19 do world:add_body(scree.rect(15 * index, 0, 10, 10), { material = "wood" }) end
  for frame = 1, 200 do
    local start = os.clock()
    world:step()
    world:render(view, canvas)
    world:list_events()
    least[frame] = math.min(least[frame] or math.huge, 1000 * (os.clock() - start))
  end
  world:destroy()
end
local sum = 0
for _, each in ipairs(least) do sum = sum + each end
print(("%.3f"):format(sum / #least))
