# One client, for either server: `pairs PORT MILLISECONDS` or `read PORT COUNT MILLISECONDS`.
require_relative "people"

def pairs_per_second(space, millis)
  start = now
  count = 0
  while now < start + millis
    space.write([:job, count += 1])
    taken = space.take([:job, nil])
    raise "wrote #{count}, and took #{taken}" unless taken == [:job, count]
  end
  count * 1000 / (now - start)
end

def pairs(space, phase)
  first = pairs_per_second(space, phase)
  pairs_per_second(space, 2 * phase)
  { rate: pairs_per_second(space, phase), first: first }
end

hold_dialogue do |task, port, *numbers|
  space = DRbObject.new_with_uri("druby://127.0.0.1:#{port}")
  task == "pairs" ? pairs(space, *numbers) : read(space, *numbers)
end
