-- A character who digs. See docs/lua.md for how to run it.
local scree = require("scree")

local view = { x = 0, y = 0, width = 320, height = 180 }
local scale, reach = 3, 24
local world, hero, pixels, image
local behind, dug = 0, 0

function love.load()
  world = scree.World.create({ bounds = view })
  for x = 0, view.width - 1 do
    local top = 92 + 7 * math.sin(x / 31) + 3 * math.sin(x / 11)
    world:place(scree.rect(x, top, 1, 100), { material = "stone" })
    world:place(scree.rect(x, top, 1, 5), { material = "plant" })
  end
  world:place(scree.line(190, 130, 250, 134, 13), { material = "water" })
  world:place(scree.disc(70, 135, 15), { material = "sand" })
  world:place(scree.line(120, 168, 290, 172, 5), { material = "coal" })
  for crate = 0, 2 do
    world:add_body(scree.rect(200 + 3 * crate, 60 - 14 * crate, 12, 12), { material = "wood" })
  end
  hero = world:add_character({ position = { 130, 70 } })
  pixels = love.image.newImageData(view.width, view.height)
  image = love.graphics.newImage(pixels)
  image:setFilter("nearest")
end

local function tick()
  local held = love.keyboard.isDown
  local heading = (held("d", "right") and 1 or 0) - (held("a", "left") and 1 or 0)
  local up = held("w", "up")
  world:steer(hero, { 60 * heading, up and -40 or 0 }, up and 130 or 0)

  local x, y = love.mouse.getX() / scale, love.mouse.getY() / scale
  if love.mouse.isDown(1) then
    local feet = world:get_character(hero).position
    local from = { x = feet.x, y = feet.y - 7 }
    local share = reach / math.max(math.sqrt((x - from.x) ^ 2 + (y - from.y) ^ 2), 1)
    local hit = world:cast_ray(from, { from.x + (x - from.x) * share, from.y + (y - from.y) * share })
    if hit.hit then
      for _, amount in ipairs(world:dig(scree.disc(hit.cell.x, hit.cell.y, 6))) do
        dug = dug + amount.cells
      end
    end
  elseif love.mouse.isDown(2) then
    world:place(scree.disc(x, y, 2), { material = "water", over = { "empty" } })
  end
  world:step()
end

function love.update(seconds)
  -- After a long frame, it slows down instead of falling ever further behind.
  behind = math.min(behind + seconds * scree.TICKS_PER_SECOND, 4)
  while behind >= 1 do
    tick()
    behind = behind - 1
  end
end

function love.draw()
  if #world:take_dirty_rects(view) > 0 then
    world:render(view, { pixels = pixels:getFFIPointer(), capacity = view.width * view.height })
    image:replacePixels(pixels)
  end
  love.graphics.clear(0.10, 0.13, 0.22)
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(image, 0, 0, 0, scale)
  love.graphics.print("Dug: " .. dug, 12, 10)
  local box = world:get_character(hero).box
  love.graphics.setColor(1, 0.75, 0.3)
  love.graphics.rectangle("fill", box.x * scale, box.y * scale, box.width * scale, box.height * scale, 6)
end
