-- Runs a module. Every #invoke has globals and libraries of its own, so nothing carries over to the next.
local core = ...
local ask, globals, as_string, copier, libraries = core.ask, core.globals, core.as_string, core.copier, core.libraries
local type, pcall, setfenv, getfenv = type, pcall, setfenv, getfenv
local new_environment, current_frame
function core.current_frame() return current_frame end

-- What is kept: compiled modules, data by the kind of page, and the data that has read the current page.
local chunks, kept_data, page_data, kind, page
function core.forget_modules()
	chunks, kept_data, page_data = {}, {}, {}
end
core.forget_modules()

local function compiled(name)
	local chunk = chunks[name]
	if chunk == nil then
		local source = ask('module', name)
		-- Compiled code is not checked by Lua, and could do anything.
		if source and string.byte(source) ~= 27 then
			local loaded, problem = loadstring(source, '=' .. name)
			core.pass_on(loaded, problem)
			chunk = loaded or problem
		end
		chunks[name] = chunk or false
	end
	return type(chunk) == 'string' and error(chunk, 0) or chunk
end

local function run_module(name, environment)
	local chunk = compiled(name) or error("module '" .. name .. "' not found", 0)
	-- A chunk can be entered again before it ends, by way of frame:preprocess.
	local before = getfenv(chunk)
	local ok, result = pcall(setfenv(chunk, environment), name)
	setfenv(chunk, before)
	if not ok then error(result, 0) end
	return result
end

local function run_data_module(name)
	current_frame = core.new_frame(ask('blank_frame'))
	return core.read_only(ask('assumed_data', name) or run_module(name, new_environment()), name)
end

local function decode_data_page(name)
	local content = ask('content', name) or error("'" .. name .. "' is not a valid JSON page", 0)
	return core.read_only(libraries.text().jsonDecode(content), name)
end

-- Data is made once, on an allowance of its own, so that it costs every call the same. A failure is kept too.
local function data_loader(make, method)
	return function(name)
		name = as_string(name, 1, method)
		local key = kind .. method .. name
		local outcome = kept_data[key] or page_data[key]
		if not outcome then
			local frame, seed = current_frame, core.seed
			core.seed = 1
			local status, result = core.run(ask('start_data', name), make, name)
			current_frame, core.seed = frame, seed
			outcome = { ok = status == 'ok', result = result or 'limit exceeded', read_page = ask('end_data') };
			(outcome.read_page and page_data or kept_data)[key] = outcome
		end
		if outcome.read_page then ask('read_page') end
		return outcome.ok and outcome.result or error(type(outcome.result) == 'string' and outcome.result or 'error', 0)
	end
end

local function clone(value, copies)
	if type(value) ~= 'table' or core.views[value] then return value end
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
	local pieces = { ... }
	for index = 1, select('#', ...) do pieces[index] = globals.tostring(pieces[index]) end
	return table.concat(pieces, '\t')
end

local function ignore() end
local new_mw = copier {
	log = ignore, logObject = ignore, addWarning = ignore, incrementExpensiveFunctionCount = ignore,
	isSubsting = function() return false end,
	clone = function(value) return clone(value, {}) end,
	allToString = all_to_string,
	getContentLanguage = libraries.language().getContentLanguage,
	getLanguage = libraries.language().new,
	getCurrentFrame = core.current_frame,
	loadData = data_loader(run_data_module, 'mw.loadData'),
	loadJsonData = data_loader(decode_data_page, 'mw.loadJsonData'),
}
local libraries_on_demand = {
	__metatable = false,
	__index = function(mw, name)
		local library = libraries[name] and libraries[name]()
		if library then mw[name] = library end
		return library
	end,
}

local fields = core.copy(globals)
for name in string.gmatch('string table math os debug package require mw _G', '%S+') do fields[name] = false end
local new_globals, standard = copier(fields), core.standard
local new_string, new_table, new_math = copier(standard.string), copier(standard.table), copier(standard.math)
local new_os, new_debug = copier(standard.os), copier(standard.debug)

-- `require` also finds what an environment has from the start, such as `string` and `mw.text`.
local function library_named(name)
	local in_mw = string.match(name, '^mw%.(%l+)$')
	if libraries[in_mw] then return function(environment) return environment.mw[in_mw] end end
	if standard[name] or name == '_G' or name == 'package' then
		return function(environment) return environment[name] end
	end
end

function new_environment()
	local environment, loaded, preload, loading = new_globals(), {}, {}, {}
	environment.string, environment.table, environment.math = new_string(), new_table(), new_math()
	environment.os, environment.debug = new_os(), new_debug()
	environment._G, environment.mw = environment, setmetatable(new_mw(), libraries_on_demand)

	local function loader(name)
		local built_in = core.built_in_modules[name] or library_named(name)
		if built_in then return function() return built_in(environment) end end
		return compiled(name) and function() return run_module(name, environment) end or nil
	end
	environment.package = {
		loaded = loaded, preload = preload, loaders = { function(name) return preload[name] end, loader },
		seeall = function(module) globals.setmetatable(module, { __index = environment }) end,
	}

	function environment.require(name)
		if loaded[name] then return loaded[name] end
		name = as_string(name, 1, 'require')
		local load = preload[name] or loader(name) or error("module '" .. name .. "' not found", 2)
		if loading[name] then error("loop or previous error loading module '" .. name .. "'", 2) end
		loading[name] = true
		local result = load(name)
		if result == nil then result = loaded[name] or true end
		loaded[name], loading[name] = result, nil
		return result
	end
	return environment
end

local function call(module, name, number)
	local frame = core.new_frame(number, number + 1)
	current_frame, core.seed = frame, 1
	local exports = run_module(module, new_environment())
	local entry = type(exports) == 'table' and exports[name]
	if type(entry) ~= 'function' then error("the function '" .. name .. "' does not exist", 0) end
	local results = {}
	for position, value in ipairs { entry(frame) } do results[position] = globals.tostring(value) end
	return results[2] and table.concat(results) or results[1] or ''
end

function core.invoke(module, name, number, steps, current_kind, current_page)
	if current_page ~= page then page_data, page, kind = {}, current_page, current_kind end
	local frame, seed = current_frame, core.seed
	local status, result, used = core.run(steps, call, module, name, number)
	current_frame, core.seed = frame, seed
	core.wipe_views()
	return status, type(result) == 'string' and result or '', used
end
