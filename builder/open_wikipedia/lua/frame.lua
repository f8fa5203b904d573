-- The frame object that a module's function is called with.
local core = ...
local ask, pairs, tostring = core.ask, core.globals.pairs, core.globals.tostring

local function arguments_of(index)
	local known, complete = {}, false
	local function get(_, name)
		name = type(name) == 'string' and string.find(name, '^[1-9]%d*$') and tonumber(name) or name
		if known[name] == nil and not complete and name ~= nil then
			known[name] = ask('argument', index, tostring(name)) or false
		end
		return known[name] or nil
	end
	return setmetatable({}, {
		__index = get,
		__pairs = function()
			if not complete then known, complete = ask('arguments', index), true end
			return next, core.copy(known)
		end,
		__ipairs = function()
			return function(_, position)
				local value = get(nil, position + 1)
				if value then return position + 1, value end
			end, nil, 0
		end,
	})
end

local function as_argument(value)
	if type(value) == 'boolean' then return value and '1' or '' end
	return core.as_string(value, 2, 'args')
end

-- Names and values in turn. The numbered ones that count up from 1 come first, without a name.
local function flatten(arguments)
	local flat, size, named, given = {}, 0, {}, {}
	for name, value in pairs(arguments or {}) do given[name] = as_argument(value) end
	while given[size / 2 + 1] do
		flat[size + 2], given[size / 2 + 1] = given[size / 2 + 1], nil
		size = size + 2
	end
	for name in next, given do named[#named + 1] = name end
	table.sort(named, function(a, b) return tostring(a) < tostring(b) end)
	for _, name in ipairs(named) do
		flat[size + 1], flat[size + 2], size = tostring(name), given[name], size + 2
	end
	return unpack(flat, 1, size)
end

local function lazy(expand, ...)
	local first, second = ...
	return { expand = function() return expand(first, second) end }
end

function core.new_frame(index, get_parent)
	local frame = { args = arguments_of(index) }

	function frame.getParent() return get_parent and get_parent() end
	function frame.getTitle()
		core.depends_on_page = true
		return ask('frame_title', index)
	end
	function frame.argumentPairs() return pairs(frame.args) end

	function frame:getArgument(name)
		local value = frame.args[type(name) == 'table' and name.name or name]
		return value and { expand = function() return value end }
	end

	function frame:preprocess(text)
		return ask('preprocess', index, tostring(type(text) == 'table' and text.text or text))
	end

	function frame:expandTemplate(call)
		local title = call.title
		title = type(title) == 'table' and title.namespace == 0 and ':' .. tostring(title) or tostring(title)
		return ask('template', index, title, flatten(call.args))
	end

	function frame:callParserFunction(name, arguments, ...)
		if type(name) == 'table' then name, arguments = name.name, name.args end
		return ask('function', index, name, flatten(type(arguments) == 'table' and arguments or { arguments, ... }))
	end

	function frame:extensionTag(name, content, attributes)
		if type(name) == 'table' then name, content, attributes = name.name, name.content, name.args end
		return ask('function', index, '#tag:' .. name, nil, as_argument(content or ''),
			flatten(type(attributes) == 'table' and attributes or { attributes }))
	end

	function frame:newChild(options)
		local child = ask('child', index, options.title and tostring(options.title), flatten(options.args))
		return core.new_frame(child, function() return frame end)
	end

	function frame:newParserValue(text) return lazy(frame.preprocess, frame, text) end
	function frame:newTemplateParserValue(call) return lazy(frame.expandTemplate, frame, call) end

	return frame
end
