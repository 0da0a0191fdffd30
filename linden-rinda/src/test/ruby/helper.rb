# Connects to the server at RINDA_URI, or without one, starts Ruby's own in another process.
require "minitest/autorun"
require "rinda/tuplespace"
require "set"
require "timeout"

Point = Struct.new(:x, :y)

class Name < String; end

class Node
  attr_accessor :parent, :children
end

class Service
  include DRbUndumped
  def greet = "hello"
end

class Renewer
  include DRbUndumped
  attr_reader :answers
  def initialize(*answers) = @answers = answers
  def renew = @answers.shift
end

def own_server
  reader, writer = IO.pipe
  lifeline, keeper = IO.pipe
  fork do
    keeper.close
    GC.disable # Or it forgets its entries.
    space = Rinda::TupleSpace.new(0.02)
    space.write({ "keeps" => "sweeping" }, 3600) # A notifier alone does not start the sweep that ends it.
    writer.puts DRb.start_service("druby://127.0.0.1:0", space).uri
    lifeline.read
    exit!
  end
  $keeper = keeper
  reader.gets.chomp
end

SERVER = ENV["RINDA_URI"] || own_server
DRb.start_service("druby://127.0.0.1:0")
GC.disable # DRb does not keep alive what it has given out references to.
Thread.report_on_exception = false

class SpaceTest < Minitest::Test
  def space = DRbObject.new_with_uri(SERVER)

  # A symbol that no other test uses.
  def kind = name.to_sym

  def eventually
    Timeout.timeout(30) { sleep 0.005 until yield }
    pass
  end
end
