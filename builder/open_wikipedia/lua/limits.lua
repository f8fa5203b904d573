-- Counts a module's work, and stops it for good at a limit. Also the only way to ask Python.
local core = ...
local python, memory_limit = core.python, core.memory_limit
core.python = nil

local INSTRUCTIONS_A_STEP, INSTRUCTIONS_A_TICK = 100, 1000
-- One instruction can copy a long string, so the bytes that the collector frees are limited too.
local MOST_COLLECTED = 2 * 1024 ^ 3
-- Comparing long strings is the one cost that nothing here can see. Only a loop made to do so gets this far.
local MOST_SECONDS = 30

local used, allowed, collected, deadline, stopped = 0, math.huge, 0, math.huge, false

local function stop()
	stopped = true
	error('work or memory limit exceeded', 0)
end

local function check_memory()
	if collectgarbage('count') * 1024 > memory_limit then
		collectgarbage()
		if collectgarbage('count') * 1024 > memory_limit * 0.75 then stop() end
	end
end

function core.charge(instructions)
	used = used + instructions
	if used > allowed then stop() end
end

local ticks = 0
local function tick()
	used, ticks = used + INSTRUCTIONS_A_TICK, ticks + 1
	if stopped or used > allowed or collected > MOST_COLLECTED then stop() end
	if ticks % 32 == 0 and os.clock() > deadline then stop() end
	check_memory()
end

local function watch_collector()
	getmetatable(newproxy(true)).__gc = function()
		collected = collected + collectgarbage('count') * 1024
		watch_collector()
	end
end
watch_collector()

local function restart_ticks()
	debug.sethook(tick, '', INSTRUCTIONS_A_TICK)
end

-- A module may catch its own errors, but not a limit.
function core.pass_on(ok, ...)
	if stopped or (not ok and ... == 'not enough memory') then stop() end
	return ok, ...
end

-- Returns "ok", "error" or "limit", the result or the message, and the steps used.
local running = false
function core.run(steps, task, ...)
	local outermost = not running
	if outermost then
		used, allowed, collected, stopped = 0, steps * INSTRUCTIONS_A_STEP, 0, false
		running, deadline = true, os.clock() + MOST_SECONDS
		restart_ticks()
	end
	local ok, result = pcall(task, ...)
	if outermost then
		debug.sethook()
		running = false
	end
	if stopped or (not ok and result == 'not enough memory') then
		return 'limit', '', outermost and steps or 0
	end
	return ok and 'ok' or 'error', type(result) == 'string' and result or '', outermost and used / INSTRUCTIONS_A_STEP or 0
end

-- Runs work whose result is kept from page to page on an allowance of its own, so that no page pays for it.
function core.free_of_charge(task, ...)
	local used_before, allowed_before = used, allowed
	used, allowed = 0, 30e6
	local ok, result = core.pass_on(pcall(task, ...))
	used, allowed = used_before, allowed_before
	if not ok then error(result, 0) end
	return result
end

function core.ask(question, ...)
	check_memory()
	local status, answer = python(question, ...)
	if status == 'ok' then return answer end
	if status == 'limit' then stop() end
	error(answer, 3)
end
