-- Counts a module's work, and stops it for good at a limit. Also the only way to ask Python.
local core = ...
local python, memory_limit = core.python, core.memory_limit / 1024
core.python = nil
local collectgarbage, clock, sethook, pcall, error = collectgarbage, os.clock, debug.sethook, pcall, error

local INSTRUCTIONS_A_STEP, INSTRUCTIONS_A_TICK, INSTRUCTIONS_UNTIMED = 100, 1000, 4000
-- One instruction can copy a long string, so the kilobytes that the collector goes through are limited too.
local KILOBYTES_A_STEP, SPARE_KILOBYTES = 1, 1024 ^ 2
-- Comparing long strings, and short matches that backtrack, are costs that nothing here can count. Only a loop
-- gets as far as this limit on the processor's time.
local STEPS_A_SECOND, SPARE_SECONDS = 1e6, 2

local used, allowed, collected, started, stopped, depth = 0, math.huge, 0, nil, false, 0

local function stop()
	stopped = true
	error('work or memory limit exceeded', 0)
end

-- What is kept from call to call must not count against the call that is running.
local function is_full()
	collectgarbage()
	if collectgarbage('count') > memory_limit / 2 then
		core.forget_modules()
		collectgarbage()
	end
	return collectgarbage('count') > memory_limit * 0.75
end

local function check_time()
	started = started or clock()
	local steps = allowed / INSTRUCTIONS_A_STEP
	if clock() - started > SPARE_SECONDS + steps / STEPS_A_SECOND then stop() end
	if collected > SPARE_KILOBYTES + steps * KILOBYTES_A_STEP then stop() end
end

function core.charge(instructions)
	if instructions > 0 then -- and so not NaN
		used = used + instructions
		if used > allowed then stop() end
		if instructions > INSTRUCTIONS_A_TICK then check_time() end
	end
end

local function tick()
	used = used + INSTRUCTIONS_A_TICK
	if stopped or used > allowed or (collectgarbage('count') > memory_limit and is_full()) then stop() end
	if used > INSTRUCTIONS_UNTIMED then check_time() end
end

local function watch_collector()
	getmetatable(newproxy(true)).__gc = function()
		collected = collected + collectgarbage('count')
		watch_collector()
	end
end
watch_collector()
-- The heap is mostly data that is kept, so collect seldom, and in one go.
collectgarbage('setpause', 300)
collectgarbage('setstepmul', 1e5)

-- A module may catch its own errors, but not a limit.
function core.pass_on(ok, ...)
	if stopped or (not ok and ... == 'not enough memory') then stop() end
	return ok, ...
end

-- Runs a task on an allowance of its own. Returns "ok", "error" or "limit", the result or the message, and the steps used.
function core.run(steps, task, ...)
	local outer_used, outer_allowed, outer_depth = used, allowed, depth
	used, allowed, depth = 0, steps * INSTRUCTIONS_A_STEP, depth + 1
	if outer_depth == 0 then
		collected, started, stopped = 0, nil, false
		sethook(tick, '', INSTRUCTIONS_A_TICK)
	end
	local ok, result = pcall(task, ...)
	if outer_depth == 0 then sethook() end
	local is_over, steps_used = stopped or (not ok and result == 'not enough memory'), used / INSTRUCTIONS_A_STEP
	used, allowed, depth, stopped = outer_used, outer_allowed, outer_depth, false
	if is_over then
		if outer_depth == 0 and collectgarbage('count') > memory_limit / 2 then is_full() end
		return 'limit', nil, steps_used
	end
	return ok and 'ok' or 'error', result, steps_used
end

local function answered(status, ...)
	if status == true then return ... end
	if status == nil then stop() end
	error((...), 0)
end

function core.ask(...)
	-- Python must find room for its answer: running out of memory would jump across its frames.
	if collectgarbage('count') > memory_limit and is_full() then stop() end
	return answered(python(...))
end
