-- What a module gets of Lua's own library: nothing that reaches outside, and nothing that can run uncounted.
local core = ...
local charge, pass_on = core.charge, core.pass_on
local type, next, rawget, raw_getmetatable, raw_pcall = type, next, rawget, debug.getmetatable, pcall

function core.copy(source)
	local copy = {}
	for key, value in next, source do copy[key] = value end
	return copy
end

local function pick(source, names)
	local picked = {}
	for name in string.gmatch(names, '%S+') do picked[name] = source[name] end
	return picked
end

local function charged_by_length(built_in)
	return function(value, ...)
		if type(value) == 'string' or type(value) == 'table' then charge(#value / 4) end
		return built_in(value, ...)
	end
end

local strings = pick(string, 'byte char format len sub')
for name, guarded in pairs(core.byte_patterns) do strings[name] = guarded end
strings.gfind = strings.gmatch
for _, name in ipairs { 'lower', 'upper', 'reverse' } do strings[name] = charged_by_length(string[name]) end
function strings.rep(text, count)
	charge(math.max(tonumber(count) or 0, 0) * (1 + #core.as_string(text, 1, 'rep')) / 4)
	return string.rep(text, count)
end
getmetatable('').__index = strings

local tables = pick(table, 'getn')
tables.concat = charged_by_length(table.concat)
function tables.insert(list, ...)
	if select('#', ...) == 2 then charge(math.abs(#list - (tonumber((...)) or 0))) end
	return table.insert(list, ...)
end
function tables.remove(list, position)
	if position then charge(#list) end
	return table.remove(list, position or #list)
end
function tables.sort(list, order)
	charge(#list * 20)
	return table.sort(list, order)
end
function tables.maxn(list)
	local largest = 0
	for key in next, list do
		if type(key) == 'number' and key > largest then largest = key end
	end
	return largest
end

local maths = core.copy(math)
local seed = 1
function maths.randomseed(number)
	seed = math.floor(math.abs(number)) % 2147483646 + 1
end
function maths.random(low, high)
	seed = seed * 16807 % 2147483647
	if not low then return seed / 2147483647 end
	if not high then low, high = 1, low end
	if low > high then error("bad argument to 'random' (interval is empty)", 2) end
	return low + seed % (high - low + 1)
end

local clock = { difftime = os.difftime, clock = function() return 0 end }
function clock.time(date)
	if not date then return core.ask('now') end
	local months = date.year * 12 + date.month - 3
	local year, month, floor = math.floor(months / 12), months % 12, math.floor
	local days = year * 365 + floor(year / 4) - floor(year / 100) + floor(year / 400) + floor((153 * month + 2) / 5)
	return (days + date.day - 719469) * 86400 + (date.hour or 12) * 3600 + (date.min or 0) * 60 + (date.sec or 0)
end
function clock.date(format, time)
	charge(#(format or '') * 20)
	return os.date('!' .. string.gsub(format or '%c', '^!', ''), time or core.ask('now'))
end

local globals = pick(_G, '_VERSION assert error next rawequal rawget rawset select setmetatable type unpack')
globals.tonumber = charged_by_length(tonumber)

local function metamethod(value, name)
	local metatable = raw_getmetatable(value)
	return metatable and rawget(metatable, name)
end
function globals.pairs(value)
	return (metamethod(value, '__pairs') or pairs)(value)
end
function globals.ipairs(value)
	return (metamethod(value, '__ipairs') or ipairs)(value)
end
function globals.getmetatable(value)
	if type(value) == 'table' then return getmetatable(value) end
	return nil
end
function globals.tostring(value)
	local kind = type(value)
	if kind == 'function' or (kind == 'table' and not metamethod(value, '__tostring')) then return kind end
	return tostring(value)
end
function globals.pcall(...)
	return pass_on(raw_pcall(...))
end
function globals.xpcall(task, handler)
	local function finish(ok, ...)
		if ok then return true, ... end
		return false, (handler((...)))
	end
	return finish(pass_on(raw_pcall(task)))
end

core.globals = globals
core.standard = { string = strings, table = tables, math = maths, os = clock, debug = { traceback = function() return '' end } }
-- Each library of `mw`, and each module that is built in, is made anew for every #invoke that uses it.
core.libraries, core.built_in_modules = {}, {}

function core.reset()
	seed = 1
	core.forget_patterns()
end
