-- The modules libraryUtil and strict, which `require` finds on any wiki.
local core = ...
local rawset = core.globals.rawset
local modules, shared, ipairs, type = core.built_in_modules, core.shared, core.globals.ipairs, type

local function check_types(name, index, value, choices)
	local kind = type(value)
	for _, choice in ipairs(choices) do
		if choice == kind then return end
	end
	local last = #choices
	local others = last > 1 and core.standard.table.concat(choices, ', ', 1, last - 1) .. ' or ' or ''
	error(shared.bad_type(name, index, others .. choices[last], value), 3)
end

function shared.check_index(index, value, expected)
	if type(value) ~= expected then
		error(("value for index '%s' must be %s, %s given"):format(index, expected, type(value)), 3)
	end
end

function shared.check_named(name, argument, value, expected, optional)
	if type(value) ~= expected and not (optional and value == nil) then
		error(("bad named argument %s to '%s' (%s expected, got %s)"):format(argument, name, expected, type(value)), 3)
	end
end

local function self_checker(library, variable, object, description)
	return function(self, method)
		if self ~= object then error(shared.dot_for_colon(library, variable, description, method), 3) end
	end
end

function modules.libraryUtil()
	return {
		checkType = shared.check_type,
		checkTypeMulti = check_types,
		checkTypeForIndex = shared.check_index,
		checkTypeForNamedArg = shared.check_named,
		makeCheckSelfFunction = self_checker,
	}
end

local function read_undeclared(_, name)
	if name ~= 'arg' then error("variable '" .. name .. "' is not declared", 2) end
end

local function write_undeclared(environment, name, value)
	if name ~= 'arg' then error("assign to undeclared variable '" .. name .. "'", 2) end
	rawset(environment, name, value)
end

function modules.strict(environment)
	local metatable = getmetatable(environment) or {}
	metatable.__index, metatable.__newindex = read_undeclared, write_undeclared
	setmetatable(environment, metatable)
	return true
end
