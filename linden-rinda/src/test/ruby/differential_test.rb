# Gives the same random tuples and templates to Rinda::TupleSpace and to Linden.
require_relative "helper"

class DifferentialTest < SpaceTest
  SEED = Integer(ENV.fetch("SEED", 20_270_102))
  ROUNDS = Integer(ENV.fetch("ROUNDS", 1))

  NUMBERS = [0, 1, 2, 3, -1, 1.0, 2.5, -0.0, 2**53 + 1, 2.0**53, 2**70, 2.0**70, 10**23, 1e23, Float::INFINITY]
  STRINGS = ["", "a", "b", "bb", "c", "é", "1", "a".b, "b".encode("US-ASCII"), "é".b, "b\xff".b]
  SYMBOLS = %i[a b c é]
  TIMES = [Time.at(0), Time.at(0).utc, Time.at(5, 1, :nsec), Time.at(9, in: "+02:00")]
  CLASSES = [Integer, Float, Numeric, String, Symbol, Array, Hash, Time, NilClass, TrueClass, FalseClass, Object,
             Comparable, Enumerable, Kernel, Class, Module, Range, Regexp, Struct, Point]
  OTHERS = [nil, true, false, Float::NAN, Point.new(1, 2), Point.new(2, 1), Integer, Comparable, 1..3, /a/]

  LETTERS = ["a", "b", "A", "s", "S", "t", "f", "i", "k", "1", " ", "\n", "\n", "\v", "_", "-", "]", "é", "ß", "ſ", "\u212a", "ﬁ", "ﬆ", "日", "😀"]
  ATOMS = ["a", "b", "A", "s", "ss", "st", "fi", "f", "t", "k", "1", " ", "é", "日", ".", "\\n", "\\d", "\\D", "\\w", "\\W", "\\s", "\\S", "\\h", "\\H",
           "[ab]", "[s]", "[^a]", "[a-z]", "[^A-Z]", "[\\w-]", "[^\\s]", "[\\S]", "[\\]a]", "\\x61", "\\x73", "\\u00e9", "\\-", "\\ ", "{", "#"]
  ANCHORS = ["^", "^", "$", "\\A", "\\z", "\\Z", "(?i)", "(?-i)", "(?m)"]
  REPEATS = ["*", "+", "?", "*?", "{1}", "{2}", "{1,}", "{,2}", "{0,1}?", "{2}?", "{0}"]

  def setup = @random = Random.new(SEED)
  def pick(choices) = choices.sample(random: @random)
  def some(most, &block) = Array.new(@random.rand(0..most), &block)

  def value(depth = 0)
    case @random.rand(depth < 2 ? 8 : 6)
    when 6 then some(2) { value(depth + 1) }
    when 7 then some(2) { [pick(["a", :a, 1, 1.0, "$a", ":a"]), value(depth + 1)] }.to_h
    else pick(pick([NUMBERS, NUMBERS, STRINGS, SYMBOLS, TIMES, OTHERS]))
    end
  end

  def field
    case @random.rand(8)
    when 0, 1 then nil
    when 2 then pick(CLASSES)
    when 3
      ends = pick([NUMBERS, STRINGS.first(9), SYMBOLS, TIMES]) + [nil]
      first, last = pick(ends), pick(ends)
      # Ruby 3.1 holds that (..."b") === "b", against its own documentation and its cover?.
      Range.new(first, last, pick([true, false]) && !(first.nil? && last.is_a?(String)))
    when 4 then pick([/a/, /^b/, /\d/, /./, Set[1, 2.5, "a", :b], Set[1.0]])
    else value
    end
  end

  def tuple(&block)
    fields = Array.new(@random.rand(1..2), &block)
    @random.rand(3).zero? ? fields.to_h { [pick(%w[x y]), _1] }.merge("kind" => kind) : [kind, *fields]
  end

  def expression(depth = 0)
    Array.new(pick([1, 1, 1, 2])) do
      some(4) do
        next pick(ANCHORS) if @random.rand(4).zero?

        atom = depth < 2 && @random.rand(5).zero? ? "#{pick(["(", "(?:", "(?i:", "(?x:"])}#{expression(depth + 1)})" : pick(ATOMS)
        atom + (@random.rand(3).zero? ? pick(REPEATS) : "")
      end.join
    end.join("|")
  end

  def regexp
    source = expression
    # Ruby's optimiser misses some matches: /k\z/i in a Kelvin sign, /s\z/i in a long s, and /$.*/m beyond ASCII.
    source.match?(/[ks].*\\z|(\$|\\z).*\.[*+{]/i) ? regexp : Regexp.new(source, @random.rand(8))
  rescue RegexpError
    retry
  end

  # Each side gets copies, as it would over the wire.
  def copy(value) = Marshal.load(Marshal.dump(value))

  def fill(tuples)
    @own = Rinda::TupleSpace.new
    tuples.each do |tuple|
      @own.write(copy(tuple))
      space.write(tuple)
    end
  end

  def compare(template)
    expected = @own.read_all(copy(template)).map(&:inspect)
    found = space.read_all(template).map(&:inspect)
    assert expected == found, "seed #{SEED}, #{template.inspect}: missed #{(expected - found).first(3)}, added #{(found - expected).first(3)}"
    expected.any?
  end

  def test_templates_match_the_same_tuples
    fill(Array.new(300) { tuple { value } })
    assert_operator Array.new(600 * ROUNDS) { tuple { field } }.count { compare(_1) }, :>, 200
  end

  def test_regexps_match_the_same_strings_or_are_refused
    $VERBOSE = nil
    fill((LETTERS + Array.new(100) { some(4) { pick(LETTERS) }.join }).uniq.map { [kind, _1] })
    everyday = [/^$/, /^\s*$/, /^.*$/, /^\d*$/, /\A[\w.]+@\w+\.com\z/, /first|message|staff/i, /(^|,)a/, /a\Z/, /^#?\h{6}$/]
    everyday.each { compare([kind, _1]) }
    accepted = Array.new(800 * ROUNDS) { regexp }.count do |regexp|
      compare([kind, regexp])
      true
    rescue RegexpError
      false
    end
    assert_operator accepted, :>, 500
  end
end
