-- Checking arguments and copying tables, for all the libraries.
local core = ...
local type, next, tonumber, floor = type, next, tonumber, math.floor

local function refuse(value, position, name, expected)
	error(("bad argument #%d to '%s' (%s expected, got %s)"):format(position, name, expected, type(value)), 4)
end

function core.as_string(value, position, name)
	if type(value) == 'string' then return value end
	if type(value) == 'number' then return tostring(value) end
	refuse(value, position, name, 'string')
end

-- Small enough that C can add two of them without overflow.
local LARGEST = 2 ^ 30 - 1
function core.as_integer(value, position, name, default)
	if value == nil and default then return default end
	local number = tonumber(value) or refuse(value, position, name, 'number')
	if number >= 0 then return number < LARGEST and floor(number) or LARGEST end
	return number > -LARGEST and -floor(-number) or number == number and -LARGEST or 0
end

function core.copy(source)
	local copy = {}
	for key, value in next, source do copy[key] = value end
	return copy
end

-- A function that copies `source`, whose keys are names. A constructor is several times as fast as a loop.
function core.copier(source)
	local fields = {}
	for name in next, source do fields[#fields + 1] = ('[%q] = source[%q]'):format(name, name) end
	table.sort(fields)
	return loadstring('local source = ... return function() return {' .. table.concat(fields, ',') .. '} end')(source)
end

-- A table that computes a missing key's value, and starts anew when it has `most` of them.
function core.cache(most, compute)
	local size = 0
	return setmetatable({}, { __index = function(cache, key)
		if size >= most then
			for known in next, cache do cache[known] = nil end
			size = 0
		end
		local value = compute(key)
		if type(key) == 'string' then cache[key], size = value, size + 1 + #key / 100 end -- a long key counts as several
		return value
	end })
end
