# Reads by one field. It does what LindenReads.java and Stopwatch.java do.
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

def space_of_people(count)
  space = Rinda::TupleSpace.new
  count.times { |number| space.write([:person, number, "person #{number}"]) }
  space
end

def read(space, count, phase)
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

# Answers each task with what the block makes of its name and its numbers.
def hold_dialogue
  $stdout.sync = true
  $stdin.each_line do |line|
    task, *numbers = line.split("\t")
    puts JSON.generate(yield(task, *numbers.map(&:to_i)))
  end
end
