-- What a module gets of Lua's own library: nothing that reaches outside, and nothing that can run uncounted or crash.
local core = ...
local charge, pass_on, as_string, as_integer = core.charge, core.pass_on, core.as_string, core.as_integer
local type, next, select, rawget, metatable_of, floor = type, next, select, rawget, debug.getmetatable, math.floor
local pairs, ipairs, tostring, pcall, unpack, insert = pairs, ipairs, tostring, pcall, unpack, table.insert

local function pick(source, names)
	local picked = {}
	for name in string.gmatch(names, '%S+') do picked[name] = source[name] end
	return picked
end

local function charged_by_length(built_in)
	return function(value, ...)
		if type(value) == 'string' and #value > 100 then charge(#value / 4) end
		return built_in(value, ...)
	end
end

local function length(list, name)
	if type(list) == 'table' then return #list end
	error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(list)), 3)
end

local strings = pick(string, 'byte char format len sub')
for name, guarded in pairs(core.byte_patterns) do strings[name] = guarded end
strings.gfind = strings.gmatch
for _, name in ipairs { 'lower', 'upper', 'reverse' } do strings[name] = charged_by_length(string[name]) end
function strings.rep(text, count)
	text, count = as_string(text, 1, 'rep'), as_integer(count, 2, 'rep')
	if #text * count > core.memory_limit then error('not enough memory', 0) end
	charge(#text * count / 4)
	return text ~= '' and string.rep(text, count) or ''
end
getmetatable('').__index = strings

-- The tables of mw.loadData outlive a call, so what it has written past their guard must be wiped.
local views, written_to = setmetatable({}, { __mode = 'k' }), {}
core.views = views
function core.wipe_views()
	for view in next, written_to do
		for key in next, view do view[key] = nil end
		written_to[view] = nil
	end
end

local tables = pick(table, 'getn setn')
function tables.concat(list, separator, first, last)
	local size = length(list, 'concat')
	if size > 100 or last then charge(size * 4) end
	return table.concat(list, separator, first and as_integer(first, 3, 'concat'), last and as_integer(last, 4, 'concat'))
end
function tables.insert(list, ...)
	if views[list] then written_to[list] = true end
	if select('#', ...) ~= 2 then return insert(list, ...) end
	local position, value = ...
	position = as_integer(position, 2, 'insert')
	charge((length(list, 'insert') - position) * 4)
	return insert(list, position, value)
end
function tables.remove(list, position)
	local size = length(list, 'remove')
	position = as_integer(position, 2, 'remove', size)
	if position > 0 then charge((size - position) * 4) end
	return table.remove(list, position)
end
function tables.sort(list, order)
	charge(length(list, 'sort') * 40)
	return table.sort(list, order)
end
function tables.foreach(list, visit)
	for key, value in next, list do
		local result = visit(key, value)
		if result ~= nil then return result end
	end
end
function tables.foreachi(list, visit)
	for index = 1, length(list, 'foreachi') do
		local result = visit(index, rawget(list, index))
		if result ~= nil then return result end
	end
end
function tables.maxn(list)
	local largest = 0
	for key in next, list do
		if type(key) == 'number' and key > largest then largest = key end
	end
	return largest
end

-- Every #invoke starts from the same seed, so that rows do not depend on which worker made them.
local maths = core.copy(math)
local MODULUS = 2 ^ 31 - 1
function maths.randomseed(number)
	number = floor(math.abs(number)) % (MODULUS - 1) + 1
	core.seed = number >= 1 and number < MODULUS and number or 1
end
function maths.random(low, high)
	core.seed = core.seed * 16807 % MODULUS
	local share = core.seed * 48271 % MODULUS / MODULUS
	if not low then return share end
	if not high then low, high = 1, low end
	low, high = floor(low), floor(high)
	if not (low <= high) then error("bad argument to 'random' (interval is empty)", 2) end
	return low + floor(share * (high - low + 1))
end

local clock = { difftime = os.difftime, clock = function() return 0 end }
function clock.time(date)
	if not date then return core.ask('now') end
	local function field(name, default)
		return tonumber(date[name]) or default or error("field '" .. name .. "' missing in date table", 3)
	end
	local months = field('year') * 12 + field('month') - 3
	local year, month = floor(months / 12), months % 12
	local days = year * 365 + floor(year / 4) - floor(year / 100) + floor(year / 400) + floor((153 * month + 2) / 5)
	return (days + field('day') - 719469) * 86400 + field('hour', 12) * 3600 + field('min', 0) * 60 + field('sec', 0)
end
function clock.date(format, time)
	format = as_string(format or '%c', 1, 'date')
	charge(#format * 20)
	return os.date('!' .. string.gsub(format, '^!', ''), time or core.ask('now'))
end

local globals = pick(_G, '_VERSION assert error next rawequal rawget select type')
globals.tonumber = charged_by_length(tonumber)

function globals.pairs(value)
	local metatable = metatable_of(value)
	return (metatable and rawget(metatable, '__pairs') or pairs)(value)
end
function globals.ipairs(value)
	local metatable = metatable_of(value)
	return (metatable and rawget(metatable, '__ipairs') or ipairs)(value)
end
function globals.unpack(list, first, last)
	-- Lua's own overflows on a huge range, and writes past its stack.
	return unpack(list, first and as_integer(first, 2, 'unpack'), last and as_integer(last, 3, 'unpack'))
end
function globals.rawset(target, key, value)
	if views[target] then written_to[target] = true end
	return rawset(target, key, value)
end
function globals.getmetatable(value)
	if views[value] then return { mw_loadData = true, __pairs = globals.pairs, __ipairs = globals.ipairs } end
	if type(value) == 'table' then return getmetatable(value) end
	return nil
end
function globals.tostring(value)
	local kind = type(value)
	if kind == 'string' then return value end
	local metatable = kind == 'table' and metatable_of(value)
	-- An address would differ from run to run.
	if kind == 'function' or (kind == 'table' and not (metatable and rawget(metatable, '__tostring'))) then return kind end
	return tostring(value)
end
function globals.pcall(...)
	return pass_on(pcall(...))
end
function globals.xpcall(task, handler)
	local function finish(ok, ...)
		if ok then return true, ... end
		return false, (select(2, pass_on(pcall(handler, (...)))))
	end
	return finish(pass_on(pcall(task)))
end

core.globals = globals
core.standard = {
	string = strings, table = tables, math = maths, os = clock,
	debug = { traceback = function(message) return message or '' end },
}
-- Each library of `mw`, and each module that is built in, is made anew for every #invoke that uses it.
core.libraries, core.built_in_modules = {}, {}
