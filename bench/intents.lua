-- Arguments: the form that creates a PaymentIntent, tokens separated by spaces, and a seed.
-- An intent that is answered as `requires_confirmation` is confirmed by a later request.

local form
local tokens, unconfirmed = {}, {}
local sent = 0
local only_thread

-- A global, so that `done` can read it from the thread.
succeeded = 0

function setup(thread)
  only_thread = thread
end

function init(args)
  form = args[1]
  for token in args[2]:gmatch("%S+") do tokens[#tokens + 1] = token end
  math.randomseed(tonumber(args[3]))
end

function request()
  sent = sent + 1
  local headers = {
    ["Content-Type"] = "application/x-www-form-urlencoded",
    ["Authorization"] = "Bearer " .. tokens[sent % #tokens + 1],
    -- The SDKs send a random key with every POST.
    ["Idempotency-Key"] = string.format(
      "%08x%08x%d", math.random(0, 0x7fffffff), math.random(0, 0x7fffffff), sent),
  }
  local id = table.remove(unconfirmed)
  if id then return wrk.format("POST", "/v1/payment_intents/" .. id .. "/confirm", headers, "") end
  return wrk.format("POST", "/v1/payment_intents", headers, form)
end

function response(_, _, body)
  if body:find('"requires_confirmation"', 1, true) then
    unconfirmed[#unconfirmed + 1] = body:match('"id": ?"(pi_[%w_-]+)"')
  elseif body:find('"succeeded"', 1, true) then
    succeeded = succeeded + 1
  end
end

function done(summary)
  local errors = summary.errors
  io.write(string.format(
    '{"succeeded": %d, "seconds": %f, "failures": %d}\n',
    only_thread:get("succeeded"), summary.duration / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
