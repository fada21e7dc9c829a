function love.conf(settings)
  settings.window.title = "Scree: A and D walk, W jumps, the left button digs, and the right pours"
  settings.window.width, settings.window.height = 960, 540
  settings.modules.audio, settings.modules.sound = false, false
end
