# Where Linden does more than Ruby's server, or refuses.
require_relative "helper"

class LindenTest < SpaceTest
  def test_oldest_match_comes_first_and_renewal_keeps_its_place
    entries = Array.new(3) { space.write([kind, _1], 100) }
    entries.first.renew(200)
    assert_equal [0, 1, 2], Array.new(3) { space.take([kind, nil]).last }
  end

  def test_taker_that_gives_up_loses_nothing
    assert_raises(Timeout::Error) { Timeout.timeout(0.05) { space.take([kind]) } }
    space.write([kind])
    assert_equal [kind], space.take([kind], 30)
  end

  def test_popper_that_gives_up_loses_nothing
    notifier = space.notify(nil, [kind])
    assert_raises(Timeout::Error) { Timeout.timeout(0.05) { notifier.pop } }
    space.write([kind])
    assert_equal ["write", [kind]], notifier.pop
  end

  def test_entry_ids_cannot_be_guessed
    first, second = Array.new(2) { space.write([kind, _1]).__drbref }
    assert_raises(RangeError) { DRbObject.new_with(SERVER, second[0, 22] + first[22..]).cancel }
  end

  def test_every_spelling_of_this_host_gets_through
    port = SERVER[/\d+\z/]
    ["druby://:#{port}", "druby://localhost:#{port}", "#{SERVER}?default"].each do |uri|
      assert DRbObject.new_with_uri(uri).write([kind]).alive?
    end
    assert_raises(RangeError) { DRbObject.new_with_uri("#{SERVER}?other").write([kind]) }
  end

  def test_regexps_without_an_exact_translation_are_refused
    [/(a)\1/, /a(?=b)/, /(?<!a)b/, /\bword/, /[[:alpha:]]/, /\p{L}/, /é/i, /a*+/, /(?>a)/, /\n^/, /(a{1000}){1000}/,
     /[s]s/i, /[F-F]i/i, /s\x73/i, /f\u0069/i, /fi{1}/i].each do |regexp|
      assert_match(/cannot match/, assert_raises(RegexpError) { space.read_all([regexp]) }.message)
    end
  end

  def test_regexp_that_backtracks_in_ruby_ends
    space.write([kind, "a" * 10_000 + "!"])
    assert_empty space.read_all([kind, /\A(a+)+\z/])
  end

  def test_limits_are_named
    bomb = Array.new(50).reduce([]) { |inner, _| [inner, inner] }
    keys = Array.new(50).reduce("\"") { |inner, _| { [inner] => 0 } }
    {
      [0] * 65 => /64 tags/,
      ["x" * 1_100_000] => /1 MiB/,
      ["x" * 30_000_000] => /1 MiB/,
      [Array.new(70).reduce(0) { |inner, _| [inner] }] => /64 levels/,
      [Array.new(1000).reduce(0) { |inner, _| [inner] }] => /256 levels/
    }.to_a.push([[bomb], /1 MiB/], [[keys], /limit/], [[[].tap { _1 << _1 }], /64 levels/]).each do |tuple, limit|
      assert_match limit, assert_raises(ArgumentError) { space.write(tuple) }.message
    end
    assert_raises(ArgumentError) { space.read_all([bomb]) }
    assert_raises(ArgumentError) { space.read_all([[1]..[2]]) }
  end

  def test_large_replies_all_arrive
    3.times { space.write([kind, "x" * 600_000]) }
    assert_equal [3] * 4, Array.new(4) { Thread.new { space.read_all([kind, nil]).size } }.map(&:value)
  end

  def test_object_with_many_shared_parts_is_not_expanded
    space.write([kind, Point.new(Array.new(50).reduce([]) { |inner, _| [inner, inner] }, 0)])
    assert_same(*space.take([kind, Point], 0).last.x)
  end

  def test_unused_notifiers_make_room_for_new_ones
    first = space.notify(nil, [kind])
    1024.times { space.notify(nil, [kind], 0) }
    space.write([kind])
    assert_equal "write", first.pop.first
  end
end
