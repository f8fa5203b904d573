-- What the files of this folder share.
--
-- Every #invoke gets library tables and metatables of its own, which hold the same functions. No table that outlives
-- an #invoke is ever handed to a module. `string` is Lua's own library here, whose work nothing counts: it is used
-- only with patterns that take linear time, on text that `check_text` or `charge_for` has charged for.
-- A table from a module may be one of mw.loadData's, so `rawset` and `getmetatable` are taken from `core.globals`.
local core = ...
local type, charge = type, core.charge
local shared = {}
core.shared = shared

local INSTRUCTIONS_A_BYTE = 2
local MOST_CACHED = 5000

local function bad_type(name, index, expected, value)
	return ("bad argument #%d to '%s' (%s expected, got %s)"):format(index, name, expected, type(value))
end
shared.bad_type = bad_type

function shared.check_type(name, index, value, expected, optional)
	if type(value) ~= expected and not (optional and value == nil) then
		error(bad_type(name, index, expected, value), 3)
	end
end

function shared.charge_for(text)
	charge(#text * INSTRUCTIONS_A_BYTE)
	return text
end

function shared.check_text(name, index, value)
	if type(value) ~= 'string' then error(bad_type(name, index, 'string', value), 3) end
	charge(#value * INSTRUCTIONS_A_BYTE)
end

function shared.dot_for_colon(library, variable, description, method)
	return ('%s: invalid %s. Did you call %s with a dot instead of a colon, i.e. %s.%s() instead of %s:%s()?'):format(
		library,
		description,
		method,
		variable,
		method,
		variable,
		method
	)
end

function shared.set_of(words)
	local set = {}
	for word in string.gmatch(words, '%S+') do
		set[word] = true
	end
	return set
end

-- A `core.cache` is kept from page to page, so what it holds must not depend on the page. Nil is kept as false.
function shared.cache(compute, most)
	return core.cache(most or MOST_CACHED, function(key) return compute(key) or false end)
end

-- Gives a function that makes a table seem to hold `functions`, which is quicker than to copy them into it.
function shared.lender_of(functions, to_string)
	local function find(_, name) return functions[name] end
	local function each(object)
		local all = core.copy(functions)
		for name, value in next, object do
			all[name] = value
		end
		return next, all, nil
	end
	return function(object) return setmetatable(object, { __index = find, __pairs = each, __tostring = to_string }) end
end

local site
function shared.site()
	site = site or core.ask('site')
	return site
end
