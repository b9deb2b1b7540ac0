# frozen_string_literal: true

require "uri"
require_relative "test_helper"

class UnbakeTest < Minitest::Test
  include Support

  def test_strings_come_back_tagged_utf8
    bytes = shift_jis(PAGE)
    decoded = Unbake.decode(bytes)
    strings = [decoded.text, decoded.encoding, Unbake.decode("".b).text, Unbake.text(bytes), Unbake.repair("a".b),
               Unbake.check("BÃ¼cherei").findings.first.sample]
    assert_equal [Encoding::UTF_8], strings.map(&:encoding).uniq
  end

  def test_the_tag_on_bytes_is_ignored_and_left_alone
    %w[UTF-8 UTF-16LE ISO-8859-1].each do |tag|
      bytes = shift_jis(PAGE).force_encoding(tag).freeze
      assert_equal PAGE, Unbake.decode(bytes).text
      assert_equal tag, bytes.encoding.name
    end
  end

  def test_text_is_read_by_its_tag
    %w[Windows-1252 UTF-16LE].each do |tag|
      assert_equal "Bücherei", Unbake.repair("BÃ¼cherei".encode(tag))
      assert_equal "clean", Unbake.check("Bücherei".encode(tag)).verdict
    end
    assert_equal "Bücherei", Unbake.repair("BÃ¼cherei".b)
  end

  def test_invalid_utf8_fails_the_gate_and_is_no_string_to_repair
    assert_equal "garbled", Unbake.check(shift_jis(PAGE)).verdict
    assert_match(/use decode/, assert_raises(ArgumentError) { Unbake.repair("caf\xE9") }.message)
  end

  def test_results_are_frozen_structs_that_match_patterns
    detection = Unbake.detect(shift_jis(PAGE), content_type: "text/html; charset=latin1")
    assert_predicate detection, :frozen?
    assert((detection in { encoding: "Shift_JIS", declarations: [{ source: "header", offset: nil, overruled: true }] }))
  end

  def test_options_take_rubys_own_types
    bytes = "\xCB\xDC".b
    assert_equal "本", Unbake.decode(bytes, encoding: Encoding::EUC_JP, errors: :strict, lang: nil).text
    assert_equal "EUC-JP", Unbake.detect(bytes, only: [Encoding::UTF_8, "euc-jp"]).encoding
    url = "https://example.jp/"
    assert_equal Unbake.detect(bytes, url:), Unbake.detect(bytes, url: URI(url))
    assert_equal "header", Unbake.detect(bytes, content_type: "text/html; charset=euc-jp; x=\xFF".b).source
  end

  def test_a_wrong_option_is_an_error_that_names_it
    [[ArgumentError, /charset/, { charset: "utf-8" }], [ArgumentError, /min_chars/, { min_chars: 1 }],
     [ArgumentError, /klingon/, { encoding: "klingon" }], [ArgumentError, /klingon/, { only: ["klingon"] }],
     [ArgumentError, /replace, skip, strict/, { errors: :lax }], [ArgumentError, /window/, { window: -1 }],
     [TypeError, /repair/, { repair: "no" }], [TypeError, /only/, { only: "gbk" }],
     [TypeError, /window/, { window: "1M" }], [TypeError, /url/, { url: 5 }]].each do |type, message, options|
      assert_match message, assert_raises(type) { Unbake.decode("", **options) }.message
      assert_match message, assert_raises(type) { reader_of("", **options) }.message
    end
  end

  def test_input_must_be_a_string
    %i[decode detect text repair check].product([nil, 5, StringIO.new]) do |name, input|
      assert_raises(TypeError) { Unbake.public_send(name, input) }
    end
  end

  def test_undecodable_bytes_under_strict_raise_with_the_offset
    %i[decode text].each do |name|
      error = assert_raises(Unbake::Error) { Unbake.public_send(name, "caf\xE9!", encoding: "utf-8", errors: :strict) }
      assert_equal [3, "UTF-8"], [error.offset, error.encoding]
      assert_match(/offset 3/, error.message)
    end
  end

  def test_memory_is_level_over_100_000_calls
    skip "it reads Linux's /proc" unless File.exist?("/proc/self/status")

    bytes = shift_jis(PAGE)
    calls = [-> { Unbake.decode(bytes) }, -> { Unbake.detect(bytes) }, -> { Unbake.text(bytes) },
             -> { Unbake.repair("BÃ¼cherei") }, -> { Unbake.check(SENTENCE) }, -> { reader_of(bytes).read(5) },
             -> { assert_raises(Unbake::Error) { Unbake.decode(bytes, encoding: "utf-8", errors: :strict) } }]
    settled, later = [30_000, 100_000].map do |count|
      calls.cycle.take(count).each(&:call)
      GC.start
      File.read("/proc/self/status")[/VmRSS:\s*(\d+)/, 1].to_i
    end
    assert_operator later - settled, :<, 5_000, "kilobytes were gained"
  end

  def test_a_column_is_mended_and_its_nulls_pass
    column = ["KÃ¶ln", nil, "", "Zürich", "MÃ¼nchen", "a\nb", 7]
    assert_equal ["Köln", nil, "", "Zürich", "München", "a\nb", 7], Unbake.repair_all(column.each)
    assert_equal ["Kraków", "Żory", nil, "ą"], Unbake.repair_all(["KrakÃ³w", "Å»ory", nil, "Ä…"])
    ["text", nil, [["row"]], { "a" => "b" }].each { |values| assert_raises(TypeError) { Unbake.repair_all(values) } }
  end

  def test_results_have_warnings_and_become_json
    result = Unbake.decode(shift_jis("<meta charset=koi8-r>#{PAGE}"))
    assert_equal ["overruled"], result.warnings.map(&:kind)
    fields = JSON.parse(JSON.pretty_generate([result])).first
    assert_equal %w[Shift_JIS koi8-r overruled],
                 [fields["encoding"], fields.dig("declarations", 0, "label"), fields.dig("warnings", 0, "kind")]
    assert_equal "clean", JSON.parse(Unbake.check(SENTENCE).to_json)["verdict"]
  end

  def test_prefer_tips_a_close_guess
    rival = Unbake.detect("\xCB\xDC").alternatives.first.encoding
    assert_equal rival, Unbake.detect("\xCB\xDC", prefer: [rival]).encoding
  end
end
