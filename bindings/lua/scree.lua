-- Scree for LuaJIT and LÖVE (docs/lua.md). Each call of the C API becomes a method, which takes and
-- returns plain tables, and raises an error where C returns a status.
local ffi = require("ffi")
local api = require((...):gsub("scree$", "scree_c"))
local C = ffi.load(rawget(_G, "SCREE_LIBRARY") or "scree")

local scree = { C = C, Materials = {}, World = {}, Snapshot = {}, Stream = {} }
for name, value in pairs(api.constants) do scree[name] = value end
if math.floor(C.scree_version() / 1000) ~= scree.VERSION_MAJOR * 1000 + scree.VERSION_MINOR then
  error("scree.lua and Scree's library are of different versions")
end

local classes = {
  scree_materials = scree.Materials,
  scree_world = scree.World,
  scree_snapshot = scree.Snapshot,
  scree_stream = scree.Stream,
}
local destroyers = {}
for _, class in pairs(classes) do class.__index = class end

-- Parsing a type's name is slow, so each is parsed once.
local types = setmetatable({}, {
  __index = function(known, name)
    known[name] = ffi.typeof(name)
    return known[name]
  end,
})

-- These use all 64 bits, which a Lua number does not hold.
local wide = { user_data = true, seed = true, scree_hash = true }
-- The FFI would wrap a number that is outside its type's range.
local ranges = {
  int32_t = { -2 ^ 31, 2 ^ 31 },
  uint8_t = { 0, 2 ^ 8 },
  uint32_t = { 0, 2 ^ 32 },
  uint64_t = { 0, 2 ^ 64 },
  size_t = { 0, 2 ^ 53 },
  scree_material = { 0, 2 ^ 16 },
}

-- The C API has no call for the defaults of these.
local usual = { scree_color = { a = 255 }, scree_filter = { category = 1, mask = 2 ^ 32 - 1 } }

for _, struct in pairs(api.structs) do
  struct.sized = struct[1].name == "size"
  struct.slots = {}
  for index, slot in ipairs(struct) do
    if slot.role ~= "implied" or slot.name == "capacity" then struct.slots[slot.name] = slot end
    if not struct.sized then struct.slots[index] = slot end
    struct.calls_back = struct.calls_back or slot.role == "callback"
  end
end

local function fail(format, ...) error(format:format(...), 0) end

local function check(status)
  if status ~= C.SCREE_OK then error(ffi.string(C.scree_last_error()), 0) end
end

--- An array of a C type, in which the first struct has its size.
local function allot(name, count)
  local array = types[name .. "[?]"](math.max(count, 1))
  local struct = api.structs[name]
  if struct and struct.sized then array[0].size = ffi.sizeof(types[name]) end
  return array
end

-- From Lua to C. `call` has the world, if there is one, and keeps what C will point to.

local fill

local function keep(call, value)
  call[#call + 1] = value
  return value
end

local function struct_in(call, name, value)
  if type(value) == "cdata" then return value end
  local made = keep(call, allot(name, 1))
  local defaults = api.structs[name].defaults
  if defaults then check(C[defaults](made)) end
  if usual[name] then made[0] = usual[name] end
  fill(call, made[0], name, value)
  return made[0]
end

local function value_in(call, slot, value)
  local name, kind = slot.type, type(value)
  if classes[name] then
    if getmetatable(value) ~= classes[name] then fail("'%s' must be a %s", slot.name, name) end
    return keep(call, value).handle
  end
  if api.structs[name] and (kind == "table" or kind == "cdata") then
    return struct_in(call, name, value)
  end
  if name == "scree_material" and kind == "string" and call.world then
    return call.world:find_material(value)
  end
  local wanted = api.structs[name] and "table" or name == "bool" and "boolean"
    or name == "char" and "string" or "number"
  if kind ~= wanted and kind ~= "cdata" then
    fail("'%s' must be a %s, not %s", slot.name, wanted, kind)
  end
  if kind == "string" and value:find("\0", 1, true) then fail("'%s' holds a zero byte", slot.name) end
  local range = ranges[slot.kind == "id" and "uint64_t" or name]
  if not range or kind == "cdata" and range == ranges.uint64_t then return keep(call, value) end
  value = tonumber(value) or fail("'%s' must be a number", slot.name)
  if value >= range[1] and value < range[2] then return math.floor(value) end
  fail("'%s' is out of range: %s", slot.name, value)
end

-- Lists of these may be given as strings.
local bytes_in = { void = 1, scree_color = 4 }

local function array_in(call, slot, value)
  if type(value) == "string" and bytes_in[slot.type] then
    return ffi.cast("void*", keep(call, value)), math.floor(#value / bytes_in[slot.type])
  end
  if type(value) ~= "table" or slot.type == "void" or #value == 0 and next(value) ~= nil then
    fail("'%s' must be a %s", slot.name, slot.type == "void" and "string" or "list")
  end
  local array = keep(call, allot(slot.type == "char" and "const char*" or slot.type, #value))
  for index, item in ipairs(value) do array[index - 1] = value_in(call, slot, item) end
  return array, #value
end

function fill(call, made, name, given)
  local slots = api.structs[name].slots
  local length
  for key, value in pairs(given) do
    local slot = slots[key] or fail("%s has no field '%s'", name, tostring(key))
    if slot.role == "callback" then
      fail("'%s' may be called on any thread, so it cannot be given in Lua", key)
    elseif slot.role ~= "array" then
      made[slot.name] = value_in(call, slot, value)
    elseif name == "scree_canvas" then
      if type(value) ~= "cdata" then fail("'%s' must point to memory that Scree may draw into", key) end
      made[key] = keep(call, value)
    else
      local array, count = array_in(call, slot, value)
      if (length or count) ~= count then fail("the lists of a %s differ in length", name) end
      made[key], made[slot.count], length = array, count, count
    end
    if slot.flag then made[slot.flag] = true end
  end
end

-- From C to Lua. All is copied, so nothing that is returned can dangle.

local struct_out

local function value_out(slot, value)
  if api.structs[slot.type] then return struct_out(slot.type, value) end
  if slot.type == "char" then return value ~= nil and ffi.string(value) or nil end
  if slot.kind == "id" and value == 0 then return nil end
  if type(value) == "cdata" and not wide[slot.name] then return tonumber(value) end
  return value
end

local function array_out(slot, array, count)
  if slot.type == "void" then return ffi.string(array, count) end
  local list = {}
  for index = 1, count do list[index] = value_out(slot, array[index - 1]) end
  return list
end

function struct_out(name, value)
  local struct, made = api.structs[name], {}
  if struct.calls_back then return types[name](value) end
  for _, slot in ipairs(struct) do
    local own = value[slot.name]
    if slot.role == "array" and own ~= nil then
      local count = slot.count and tonumber(value[slot.count])
      made[slot.name] = count and array_out(slot, own, count)
        or ffi.string(own, value.width * value.height * ffi.sizeof(types[slot.type]))
    elseif slot.role ~= "array" and slot.role ~= "implied" and (not slot.flag or value[slot.flag]) then
      made[slot.name] = value_out(slot, own)
    end
  end
  return made
end

local function handle_out(name, handle, stream)
  if not stream then handle = ffi.gc(handle, destroyers[name]) end
  return setmetatable({ handle = handle, stream = stream }, classes[name])
end

-- Calls.

--- Calls again with more room, if the list does not fit.
local function list(symbol, slot, arguments, at)
  local count = allot("size_t", 1)
  slot.capacity = slot.capacity or 16
  slot.items = slot.items or allot(slot.type, slot.capacity)
  arguments[at], arguments[at + 1], arguments[at + 2] = slot.items, slot.capacity, count
  local status = C[symbol](unpack(arguments, 1, at + 2))
  if status == C.SCREE_SHORT_BUFFER then
    slot.capacity, slot.items = 2 * tonumber(count[0]), nil
    return list(symbol, slot, arguments, at)
  end
  check(status)
  return array_out(slot, slot.items, tonumber(count[0]))
end

--- Returns a function that makes the call's result, once it has run.
local function add_output(symbol, slot, arguments, at, self)
  local out = allot(slot.role == "view" and "const " .. slot.type .. "*" or slot.type, 1)
  arguments[at] = out
  if slot.role == "view" then
    local count = allot("size_t", 1)
    arguments[at + 1] = count
    return function() return array_out(slot, out[0], tonumber(count[0])) end
  end
  return function()
    if wide[symbol] then return out[0] end
    if not classes[slot.type] then return value_out(slot, out[0]) end
    return handle_out(slot.type, out[0], getmetatable(self) == scree.Stream and self or nil)
  end
end

local function invoke(symbol, slots, ...)
  local self = ...
  local call = { world = getmetatable(self) == scree.World and self or nil }
  local arguments, taken, result = { call = call }, 0, nil
  for at, slot in ipairs(slots) do
    local role = slot.role
    if role == "list" then
      return list(symbol, slot, arguments, at)
    elseif role == "out" or role == "view" then
      result = add_output(symbol, slot, arguments, at, self)
    elseif role == "buffer" then
      local rect = arguments[at - 1]
      local count = math.max(rect.width, 0) * math.max(rect.height, 0)
      if count > 2 ^ 26 then fail("the rectangle has too many cells for a list") end
      local array = allot(slot.type, count)
      arguments[at], arguments[at + 1] = array, count
      result = function() return array_out(slot, array, count) end
    elseif role ~= "implied" then
      taken = taken + 1
      local value = select(taken, ...)
      if value == nil and slot.name == "def" then value = {} end
      if role == "array" then
        arguments[at], arguments[at + 1] = array_in(call, slot, value or {})
      elseif value ~= nil or not (role == "struct" or at > 1 and classes[slot.type]) then
        arguments[at] = value_in(call, slot, value)
      end
    end
  end
  check(C[symbol](unpack(arguments, 1, #slots)))
  -- Using `call` here keeps it from being collected while C runs.
  call.result = result and result()
  return call.result
end

for symbol, slots in pairs(api.calls) do
  (classes[slots.owner] or scree)[slots.name] = function(...)
    local done, result = pcall(invoke, symbol, slots, ...)
    if not done then error(slots.name .. ": " .. tostring(result), 2) end
    return result
  end
  if slots.name == "destroy" or slots.name == "close" then
    local destroy = classes[slots.owner][slots.name]
    destroyers[slots.owner] = C[symbol]
    classes[slots.owner][slots.name] = function(self)
      destroy(self)
      ffi.gc(self.handle, nil)
    end
  end
end

function scree.rect(x, y, width, height) return { rect = { x, y, width, height } } end

function scree.disc(x, y, radius) return { kind = scree.DISC, at = { x, y }, radius = radius } end

function scree.line(x1, y1, x2, y2, radius)
  return { kind = scree.LINE, at = { x1, y1 }, to = { x2, y2 }, radius = radius }
end

--- `materials` and `art` have an entry for each cell of the rectangle, row by row.
function scree.stencil(rect, materials, art)
  return { kind = scree.STENCIL, rect = rect, materials = materials, art = art }
end

return scree
