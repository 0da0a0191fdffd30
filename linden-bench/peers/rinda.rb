# Ruby's own tuplespace, in process.
require_relative "people"

hold_dialogue { |_, count, phase| read(space_of_people(count), count, phase) }
