# Ruby's own tuplespace, in process. It does what LindenReads.java and Stopwatch.java do.
require "json"
require "rinda/tuplespace"

STRIDE = 15_485_863
FIRST = 50
FEWEST = 20

def now
  Process.clock_gettime(Process::CLOCK_MONOTONIC, :float_millisecond)
end

def time(space, sought, fewest, millis)
  times = []
  finish = now + millis
  while times.size < fewest || now < finish
    number = sought.call
    start = now
    found = space.read([:person, number, nil])
    times << now - start
    raise "sought #{number}, and found #{found}" unless found[2] == "person #{number}"
  end
  times
end

def read(count, phase)
  space = Rinda::TupleSpace.new
  count.times { |number| space.write([:person, number, "person #{number}"]) }
  operation = 0
  sought = -> { (operation += 1) * STRIDE % count }
  first = time(space, sought, FIRST, 0)
  time(space, sought, 0, 2 * phase)
  times = time(space, sought, FEWEST, phase).sort
  {
    median: (times[(times.size - 1) / 2] + times[times.size / 2]) / 2,
    p99: times[(times.size * 99 + 99) / 100 - 1],
    samples: times.size,
    first: first[0],
    first50: first.sum
  }
end

$stdout.sync = true
$stdin.each_line { |line| puts JSON.generate(read(*line.split("\t").drop(1).map(&:to_i))) }
