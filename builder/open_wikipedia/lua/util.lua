-- The modules that `require` finds without a wiki: libraryUtil, bit32 and strict.
local core = ...
local modules = core.built_in_modules

local function complain(subject, expected, value)
	error(('%s (%s expected, got %s)'):format(subject, expected, type(value)), 4)
end

local function fits(value, expected, optional)
	return type(value) == expected or (optional and value == nil)
end

function modules.libraryUtil()
	local util = {}
	function util.checkType(name, index, value, expected, optional)
		if not fits(value, expected, optional) then complain(("bad argument #%d to '%s'"):format(index, name), expected, value) end
	end
	function util.checkTypeMulti(name, index, value, choices)
		for _, expected in ipairs(choices) do
			if fits(value, expected) then return end
		end
		complain(("bad argument #%d to '%s'"):format(index, name), table.concat(choices, ' or '), value)
	end
	function util.checkTypeForIndex(index, value, expected)
		if not fits(value, expected) then complain(("value for index '%s'"):format(index), expected, value) end
	end
	function util.checkTypeForNamedArg(name, argument, value, expected, optional)
		if not fits(value, expected, optional) then
			complain(("bad named argument %s to '%s'"):format(argument, name), expected, value)
		end
	end
	function util.makeCheckSelfFunction(library, variable, object, description)
		return function(self, method)
			if self ~= object then
				error(('%s: invalid %s. Call it as %s:%s()'):format(library, description, variable, method), 3)
			end
		end
	end
	return util
end

function modules.strict(environment)
	local metatable = getmetatable(environment) or {}
	function metatable.__index(_, name)
		if name ~= 'arg' then error(("variable '%s' is not declared"):format(tostring(name)), 2) end
	end
	function metatable.__newindex(_, name, value)
		if name ~= 'arg' then error(("assign to undeclared variable '%s'"):format(tostring(name)), 2) end
		rawset(environment, name, value)
	end
	setmetatable(environment, metatable)
	return true
end

local WORD, floor = 2 ^ 32, math.floor

-- `ones` says, for none, one or both of two bits set, whether the result's bit is.
local function bitwise(start, ones)
	return function(...)
		local result = start
		for _, operand in ipairs { ... } do
			local left, right = result, floor(operand) % WORD
			result = 0
			for place = 0, 31 do
				result = result + ones[left % 2 + right % 2 + 1] * 2 ^ place
				left, right = floor(left / 2), floor(right / 2)
			end
		end
		return result
	end
end

local function shift(number, places)
	if math.abs(places) > 31 then return 0 end
	return floor(floor(number) % WORD * 2 ^ places) % WORD
end

function modules.bit32()
	local bit = { band = bitwise(WORD - 1, { 0, 0, 1 }), bor = bitwise(0, { 0, 1, 1 }), bxor = bitwise(0, { 0, 1, 0 }) }
	local band = bit.band
	local function extract(number, field, width) return shift(number, -field) % 2 ^ (width or 1) end
	local function rotate(number, places) return shift(number, places % 32) + shift(number, places % 32 - 32) end
	bit.lshift, bit.extract, bit.lrotate = shift, extract, rotate
	function bit.bnot(number) return WORD - 1 - floor(number) % WORD end
	function bit.btest(...) return band(...) ~= 0 end
	function bit.rshift(number, places) return shift(number, -places) end
	function bit.rrotate(number, places) return rotate(number, -places) end
	function bit.arshift(number, places)
		return floor(((floor(number) + WORD / 2) % WORD - WORD / 2) / 2 ^ math.min(places, 32)) % WORD
	end
	function bit.replace(number, value, field, width)
		return floor(number) % WORD + (value % 2 ^ (width or 1) - extract(number, field, width)) * 2 ^ field
	end
	return bit
end
