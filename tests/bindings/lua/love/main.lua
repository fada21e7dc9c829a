-- Plays the example with a scripted keyboard and mouse, and saves its last frame.
require("example")
local update, draw = love.update, love.draw
local frames = 0

local function feet_in(picture)
  for y = picture:getHeight() - 1, 0, -1 do
    for x = 0, picture:getWidth() - 1, 2 do
      local r, g, b = picture:getPixel(x, y)
      if r > 0.99 and math.abs(g - 0.75) < 0.01 and math.abs(b - 0.3) < 0.01 then return x, y end
    end
  end
  error("the character is not drawn")
end

local function finish(picture)
  local file = assert(io.open(arg[2], "wb"))
  file:write(picture:encode("png"):getString())
  file:close()
  local x, y = feet_in(picture)
  assert(x > 3 * 145 and y > 3 * 115, "it has not walked and dug down: " .. x .. ", " .. y)
  love.event.quit(0)
end

rawset(love.keyboard, "isDown", function(key) return key == "d" and frames > 2 and frames <= 4 end)
rawset(love.mouse, "isDown", function(button) return button == 1 and frames > 4 and frames % 2 == 0 end)
rawset(love.mouse, "getX", function() return 470 end)
rawset(love.mouse, "getY", function() return 539 end)

function love.update()
  frames = frames + 1
  for tick = 1, frames > 4 and frames % 2 == 0 and 1 or 15 do
    update(1 / 60 + tick * 1e-9)
  end
end

function love.draw()
  draw()
  if frames == 25 then love.graphics.captureScreenshot(finish) end
end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end
