-- Runs a module. Every #invoke has globals and libraries of its own, so nothing carries over to the next.
local core = ...
local ask, copy, globals = core.ask, core.copy, core.globals
local new_environment, current_frame

local chunks = {}
local function compile(name)
	local source = ask('module', name)
	-- Compiled code is not checked by Lua, and could do anything.
	if not source or string.byte(source) == 27 then return false end
	local chunk, problem = loadstring(source, '=' .. name)
	return chunk or problem
end

local function run_module(name, environment)
	if chunks[name] == nil then chunks[name] = compile(name) end
	local chunk = chunks[name] or "module '" .. name .. "' not found"
	if type(chunk) == 'string' then error(chunk, 0) end
	-- A chunk can be entered again before it ends, by way of frame:preprocess.
	local before = getfenv(chunk)
	local ok, result = pcall(setfenv(chunk, environment), name)
	setfenv(chunk, before)
	if not core.pass_on(ok, result) then error(result, 0) end
	return result
end

local function refuse_change()
	error('table from mw.loadData is read-only', 2)
end

local function read_only(data, views)
	if type(data) ~= 'table' then return data end
	if views[data] then return views[data] end
	local function following(_, key)
		local name, value = next(data, key)
		return name, read_only(value, views)
	end
	local function following_item(_, index)
		if data[index + 1] ~= nil then return index + 1, read_only(data[index + 1], views) end
	end
	views[data] = setmetatable({}, {
		mw_loadData = true,
		__index = function(_, key) return read_only(data[key], views) end,
		__newindex = refuse_change,
		__pairs = function(view) return following, view, nil end,
		__ipairs = function(view) return following_item, view, 0 end,
	})
	return views[data]
end

local function check_data(value, seen)
	if type(value) == 'function' or (type(value) == 'table' and debug.getmetatable(value)) then
		error('data for mw.loadData holds a function or a metatable', 0)
	end
	if type(value) == 'table' and not seen[value] then
		seen[value] = true
		for key, item in next, value do
			if type(key) == 'table' or type(key) == 'function' then error('data for mw.loadData has a table as a key', 0) end
			check_data(item, seen)
		end
	end
	return value
end

-- Data is kept from page to page, unless making it took a look at the page.
local kept_data = {}
local function load_data(name)
	if kept_data[name] then return kept_data[name] end
	local depended = core.depends_on_page
	core.depends_on_page = false
	local data = core.free_of_charge(function() return check_data(run_module(name, new_environment()), {}) end)
	if type(data) ~= 'table' then error(name .. ' returned ' .. type(data) .. ', not a table', 3) end
	if not core.depends_on_page then kept_data[name] = data end
	core.depends_on_page = core.depends_on_page or depended
	return data
end

local function clone(value, copies)
	if type(value) ~= 'table' then return value end
	if not copies[value] then
		local twin = {}
		copies[value] = twin
		for key, item in globals.pairs(value) do twin[key] = clone(item, copies) end
		local metatable = debug.getmetatable(value)
		setmetatable(twin, metatable and (metatable.__metatable == false and metatable or clone(metatable, copies)))
	end
	return copies[value]
end

local function all_to_string(...)
	local pieces = {}
	for index = 1, select('#', ...) do pieces[index] = globals.tostring((select(index, ...))) end
	return table.concat(pieces, '\t')
end

local function ignore() end
local base = {
	log = ignore, logObject = ignore, addWarning = ignore, incrementExpensiveFunctionCount = ignore,
	dumpObject = globals.tostring,
	isSubsting = function() return false end,
	clone = function(value) return clone(value, {}) end,
	allToString = all_to_string,
	getContentLanguage = core.libraries.language().getContentLanguage,
	getLanguage = core.libraries.language().new,
	getCurrentFrame = function()
		core.depends_on_page = true
		return current_frame
	end,
}
local libraries_on_demand = {
	__metatable = false,
	__index = function(mw, name)
		if core.libraries[name] then rawset(mw, name, core.libraries[name]()) end
		return rawget(mw, name)
	end,
}

function new_environment()
	local environment, mw, loaded, data, views = copy(globals), copy(base), {}, {}, {}
	for name, library in next, core.standard do environment[name] = copy(library) end
	environment._G, environment.mw = environment, setmetatable(mw, libraries_on_demand)
	environment.package = { loaded = loaded, preload = {}, loaders = {} }

	function environment.require(name)
		if loaded[core.as_string(name, 1, 'require')] == nil then
			local built_in = core.built_in_modules[name]
			local result = built_in and built_in(environment) or run_module(name, environment)
			loaded[name] = result == nil or result
		end
		return loaded[name]
	end
	function mw.loadData(name)
		data[name] = data[name] or load_data(core.as_string(name, 1, 'loadData'))
		return read_only(data[name], views)
	end
	function mw.loadJsonData(name)
		data[name] = data[name] or ask('json', ask('content', name) or error("page '" .. name .. "' not found", 2))
		return read_only(data[name], views)
	end
	return environment
end

local function call(module, name, index)
	local parent
	current_frame = core.new_frame(index, function()
		parent = parent or core.new_frame(index + 1)
		return parent
	end)
	local frame = current_frame
	local exports = run_module(module, new_environment())
	local entry = type(exports) == 'table' and exports[name]
	if type(entry) ~= 'function' then error("the function '" .. name .. "' does not exist", 0) end
	local results = {}
	for position, value in ipairs { entry(frame) } do results[position] = globals.tostring(value) end
	return table.concat(results)
end

function core.invoke(module, name, index, steps)
	local outer = current_frame
	if index == 0 then core.reset() end
	local status, result, used = core.run(steps, call, module, name, index)
	current_frame = outer
	return status, result, used
end
