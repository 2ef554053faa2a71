-- Arguments: method, body, key ("new", "none" or a fixed one), tokens, paths.
-- Tokens and paths are separated by spaces, and each request takes the next of both.

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do list[#list + 1] = word end
  return list
end

local key, tokens, paths
local sent = 0

function init(args)
  wrk.method, key, tokens, paths = args[1], args[3], words(args[4]), words(args[5])
  if args[2] ~= "" then wrk.body = args[2] end
  math.randomseed(tonumber(args[6]))
end

local function random_hex()
  return string.format("%08x", math.random(0, 0x7fffffff))
end

function request()
  sent = sent + 1
  wrk.headers["Authorization"] = "Bearer " .. tokens[sent % #tokens + 1]
  if key == "new" then
    -- As scattered as the UUIDs that clients send, which is the hard case for an index.
    wrk.headers["Idempotency-Key"] = random_hex() .. random_hex() .. random_hex() .. random_hex()
  elseif key ~= "none" then
    wrk.headers["Idempotency-Key"] = key
  end
  return wrk.format(nil, paths[sent % #paths + 1])
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    '{"answers": %d, "seconds": %f, "failures": %d, "p50": %f, "p99": %f}\n',
    summary.requests, summary.duration / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
