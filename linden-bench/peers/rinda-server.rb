# Ruby's own tuplespace, on loopback. It does what LindenRinda.java does.
require_relative "people"

hold_dialogue do |_, count|
  { port: DRb.start_service("druby://127.0.0.1:0", space_of_people(count)).uri[/\d+\z/].to_i }
end
