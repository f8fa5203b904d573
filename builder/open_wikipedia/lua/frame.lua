-- The frame object that a module's function is called with. Python knows a frame by its number.
local core = ...
local ask, as_string, pairs, tostring = core.ask, core.as_string, core.globals.pairs, core.globals.tostring
local type, next, metatable_of = type, next, debug.getmetatable

-- An argument that holds calls is `true` until it is first needed.
local function argument(args, name)
	local state = metatable_of(args)
	local known = state.known
	if not known then
		known = ask('known_arguments', state.number)
		state.known = known
	end
	local value = known[name]
	if value == true then
		value = ask('argument', state.number, tostring(name))
		known[name] = value
	end
	return value
end

local function all_arguments(args)
	return next, ask('arguments', metatable_of(args).number), nil
end

local function following(args, position)
	local value = argument(args, position + 1)
	if value then return position + 1, value end
end

local function numbered_arguments(args) return following, args, 0 end

local function as_argument(value)
	if type(value) == 'boolean' then return value and '1' or '' end
	return as_string(value, 2, 'args')
end

-- Names and values in turn. The numbered ones that count up from 1 come first, without a name.
local function flatten(arguments)
	local flat, size, named, given = {}, 0, {}, {}
	for name, value in pairs(arguments or {}) do
		local is_numeral = type(name) == 'string' and string.find(name, '^[1-9]%d?%d?%d?$')
		given[is_numeral and tonumber(name) or name] = as_argument(value)
	end
	while given[size / 2 + 1] do
		flat[size + 2], given[size / 2 + 1] = given[size / 2 + 1], nil
		size = size + 2
	end
	for name in next, given do named[#named + 1] = name end
	table.sort(named, function(a, b) return as_string(a, 1, 'args') < as_string(b, 1, 'args') end)
	for _, name in ipairs(named) do
		flat[size + 1], flat[size + 2], size = tostring(name), given[name], size + 2
	end
	return unpack(flat, 1, size)
end

local function number_of(frame)
	local state = type(frame) == 'table' and rawget(frame, '_state')
	return state and state.number or error('frame: invalid frame object. Call its methods with a colon', 3)
end

local function options_of(options, name)
	return type(options) == 'table' and options or error('frame:' .. name .. ': the first parameter must be a table', 3)
end

local methods, new_frame = {}

function methods:getParent()
	number_of(self)
	local state = self._state
	state.parent = state.parent or state.parent_number and new_frame(state.parent_number)
	return state.parent
end

function methods:getTitle() return ask('frame_title', number_of(self)) end
function methods:argumentPairs() return pairs(self.args) end

function methods:getArgument(name)
	name = type(name) == 'table' and name.name or name
	return { expand = function() return self.args[name] end }
end

function methods:preprocess(text)
	return ask('preprocess', number_of(self), tostring(type(text) == 'table' and text.text or text))
end

function methods:expandTemplate(call)
	local title = options_of(call, 'expandTemplate').title or error('frame:expandTemplate: a title is required', 2)
	title = type(title) == 'table' and title.namespace == 0 and ':' .. tostring(title) or tostring(title)
	return ask('template', number_of(self), title, flatten(call.args))
end

function methods:callParserFunction(name, arguments, ...)
	if type(name) == 'table' then name, arguments = name.name, name.args end
	name, arguments = as_string(name, 1, 'callParserFunction'), type(arguments) == 'table' and arguments or { arguments, ... }
	return ask('function', number_of(self), name, flatten(arguments))
end

function methods:extensionTag(name, content, attributes)
	if type(name) == 'table' then name, content, attributes = name.name, name.content, name.args end
	name, content = '#tag:' .. as_string(name, 1, 'extensionTag'), as_string(content or '', 2, 'extensionTag')
	attributes = type(attributes) == 'table' and attributes or { attributes }
	return ask('function', number_of(self), name, nil, content, flatten(attributes))
end

function methods:newChild(options)
	local title = options_of(options, 'newChild').title
	local child = new_frame(ask('child', number_of(self), title and tostring(title), flatten(options.args)))
	child._state.parent = self
	return child
end

function methods:newParserValue(text)
	return { expand = function() return self:preprocess(text) end }
end

function methods:newTemplateParserValue(call)
	return { expand = function() return self:expandTemplate(call) end }
end

methods.args, methods._state = false, false
local blank_frame = core.copier(methods)

function new_frame(number, parent_number)
	local frame, state = blank_frame(), {
		__index = argument, __pairs = all_arguments, __ipairs = numbered_arguments,
		number = number, parent_number = parent_number,
	}
	frame.args, frame._state = setmetatable({}, state), state
	return frame
end
core.new_frame = new_frame
