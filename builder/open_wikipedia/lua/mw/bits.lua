-- The modules bit32 and luabit.
local core = ...
local modules, shared, tonumber, floor = core.built_in_modules, core.shared, core.globals.tonumber, math.floor
local WORD = 2 ^ 32
local bit32 = {}

local function integer(name, index, value)
	return floor(tonumber(value) or error(shared.bad_type(name, index, 'number', value), 4))
end

local function word(name, index, value) return integer(name, index, value) % WORD end

-- The bits that both numbers have. OR and XOR follow from it by addition.
local function common(left, right)
	local result, place = 0, 1
	while left >= 1 and right >= 1 do
		local left_bit, right_bit = left % 2, right % 2
		result = result + left_bit * right_bit * place
		left, right, place = (left - left_bit) / 2, (right - right_bit) / 2, place * 2
	end
	return result
end

local function either(left, right) return left + right - common(left, right) end
local function differing(left, right) return left + right - 2 * common(left, right) end

local function folding(name, start, combine)
	return function(...)
		local result, operands = start, { ... }
		for index = 1, select('#', ...) do
			result = combine(result, word(name, index, operands[index]))
		end
		return result
	end
end
bit32.band, bit32.bor = folding('band', WORD - 1, common), folding('bor', 0, either)
bit32.bxor = folding('bxor', 0, differing)

local tested = folding('btest', WORD - 1, common)
function bit32.btest(...) return tested(...) ~= 0 end
function bit32.bnot(number) return WORD - 1 - word('bnot', 1, number) end

local function shift(number, places) return floor(number * 2 ^ math.max(math.min(places, 32), -32)) % WORD end

local function rotate(number, places) return shift(number, places % 32) + shift(number, places % 32 - 32) end

local function shift_signed(number, places) return shift(number < WORD / 2 and number or number - WORD, places) end

local function moving(name, move, direction)
	bit32[name] = function(number, places) return (move(word(name, 1, number), direction * integer(name, 2, places))) end
end
moving('lshift', shift, 1)
moving('rshift', shift, -1)
moving('arshift', shift_signed, -1)
moving('lrotate', rotate, 1)
moving('rrotate', rotate, -1)

-- The value of a field's lowest bit, and how many values the field can take.
local function field_of(name, index, first, width)
	first, width = integer(name, index, first), integer(name, index + 1, width or 1)
	if first < 0 then error(("bad argument #%d to '%s' (field cannot be negative)"):format(index, name), 3) end
	if width <= 0 then error(("bad argument #%d to '%s' (width must be positive)"):format(index + 1, name), 3) end
	if first + width > 32 then error('trying to access non-existent bits', 3) end
	return 2 ^ first, 2 ^ width
end

function bit32.extract(number, first, width)
	number = word('extract', 1, number)
	local unit, values = field_of('extract', 2, first, width)
	return floor(number / unit) % values
end

function bit32.replace(number, value, first, width)
	number, value = word('replace', 1, number), word('replace', 2, value)
	local unit, values = field_of('replace', 3, first, width)
	return number + (value % values - floor(number / unit) % values) * unit
end

modules.bit32 = core.copier(bit32)

-- LuaBit does not cut a positive number down to 32 bits.
local function unsigned(number)
	if number % 1 ~= 0 then error('trying to use bitwise operation on non-integer!', 3) end
	return number < 0 and number % WORD or number + 0
end

local function on_two(combine)
	return function(left, right) return combine(unsigned(left), unsigned(right)) end
end

local luabit = { band = on_two(common), bor = on_two(either), bxor = on_two(differing), bxor2 = on_two(differing) }
function luabit.bnot(number) return 2 ^ math.max(select(2, math.frexp(unsigned(number))), 32) - 1 - unsigned(number) end
function luabit.blshift(number, places) return shift(unsigned(number), math.max(places, 0)) end
function luabit.blogic_rshift(number, places) return floor(unsigned(number) / 2 ^ math.max(places, 0)) end

function luabit.brshift(number, places)
	return number < 0 and shift_signed(unsigned(number), -math.max(places, 0)) or luabit.blogic_rshift(number, places)
end

function luabit.tobits(number)
	local bits, rest = {}, unsigned(number)
	while rest > 0 do
		bits[#bits + 1], rest = rest % 2, floor(rest / 2)
	end
	return bits
end

function luabit.tonumb(bits)
	local number = 0
	for index = #bits, 1, -1 do
		number = number * 2 + bits[index]
	end
	return number
end

local function to_hex(number) return ('0x%X'):format(unsigned(number)) end

local function from_hex(text)
	return tonumber(text:match('^0[xX](.*)') or error('wrong hex format, should lead by 0x or 0X.', 2), 16)
end

modules['luabit.bit'] = core.copier(luabit)
modules['luabit.hex'] = function() return { to_hex = to_hex, to_dec = from_hex } end
