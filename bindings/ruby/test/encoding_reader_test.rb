# frozen_string_literal: true

require "csv"
require "pathname"
require "tempfile"
require "timeout"
require "zlib"
require_relative "test_helper"

class EncodingReaderTest < Minitest::Test
  include Support

  LONG = (PAGE + (SENTENCE * 5000)).freeze
  STRICT = { encoding: "utf-8", errors: :strict }.freeze

  def test_it_reads_as_a_file_of_the_utf8_does
    calls = [[:eof?], [:read, 0], [:read, 25], [:readpartial, 0], [:readpartial, 1], [:read, 100_000], [:read, 9, +""],
             [:read, 9, "".b], [:read], [:eof?], [:read], [:read, 0], [:read, 1],
             [:read, 1, +"old"], [:read, nil, +"old"]]
    Tempfile.create do |file|
      file.write(LONG)
      file.flush
      File.open(file.path, "r:UTF-8") do |expected|
        reader = reader_of(shift_jis(LONG))
        calls.each { |call| assert_equal observe(expected, *call), observe(reader, *call), call.inspect }
        assert_raises(EOFError) { reader.readpartial(1) }
        assert_raises(ArgumentError) { reader.read(-1) }
      end
    end
  end

  def test_it_reads_a_pipe_and_gives_text_before_the_pipe_ends
    IO.pipe(binmode: true) do |output, input|
      input.write("a" * 2000)
      reader = Unbake::EncodingReader.new(output)
      assert_equal "a" * 1024, reader.readpartial(1024)
      input.write(shift_jis(SENTENCE))
      input.close
      assert_equal ("a" * 976) + SENTENCE, reader.read
    end
  end

  def test_it_reads_gzip_and_chunks_and_is_copied_as_an_io
    bytes = shift_jis(LONG)
    [Zlib::GzipReader.new(StringIO.new(Zlib.gzip(bytes))), [bytes[..100], "", bytes[101..]],
     Script.new(bytes, "")].each do |source|
      reader = Unbake::EncodingReader.new(source)
      IO.copy_stream(reader, copy = StringIO.new)
      assert_equal LONG.b, copy.string.b
      assert_equal Unbake.decode(bytes).to_h.except(:text), reader.report.to_h
    end
  end

  def test_the_ios_own_exception_comes_through_and_loses_no_byte
    bytes = shift_jis(LONG)
    [IOError.new("timed out"), EOFError.new].each do |failure|
      reader = Unbake::EncodingReader.new(Script.new(bytes[..5000], failure, bytes[5001..]))
      assert_same failure, assert_raises(failure.class) { reader.read }
      assert_same failure, reader.error
      assert_equal LONG, reader.read
      assert_nil reader.error
    end
  end

  def test_timeouts_that_land_anywhere_within_a_read_lose_no_text
    text = SENTENCE * 30_000
    Tempfile.create(binmode: true) do |file|
      file.write(shift_jis(text))
      file.flush
      IO.popen(["cat", file.path], "rb") do |pipe|
        readers = [pipe, StringIO.new(shift_jis(text))].map { |io| Unbake::EncodingReader.new(io) }
        [*readers, Unbake.open(file.path)].each do |reader|
          assert_operator interrupt_at_every_step(reader), :>, 10
          assert_operator text, :==, reader.read
          reader.close
        end
      end
    end
  end

  def test_a_timeout_stops_the_wait_for_a_pipe_and_reading_goes_on
    IO.pipe(binmode: true) do |output, input|
      input.write(shift_jis(SENTENCE))
      reader = Unbake::EncodingReader.new(output)
      assert_raises(Timeout::Error) { Timeout.timeout(0.05) { reader.read } }
      input.close
      assert_equal SENTENCE, reader.read
    end
  end

  def test_a_timeout_within_a_source_that_may_have_lost_bytes_is_final
    slow = Script.new.tap { |source| source.define_singleton_method(:read) { |_| sleep } }
    readers = [Unbake::EncodingReader.new(slow), Unbake.open(slow), Unbake::EncodingReader.new(Enumerator.new do
                                                                                                 sleep
                                                                                               end)]
    readers.each do |reader|
      assert_raises(Timeout::Error) { Timeout.timeout(0.05) { reader.read } }
      assert_raises(IOError, Timeout::Error) { reader.read }
    end
  end

  def test_it_gives_lines_as_a_file_of_the_utf8_does
    text = "#{SENTENCE}\r\n\n#{SENTENCE * 3000}\n末尾"
    Tempfile.create do |file|
      file.write(text)
      file.flush
      [[], [nil], ["、"], ["\r\n"], [1000], ["\n", 1000], [nil, 4]].product([false, true]) do |arguments, chomp|
        next if chomp && arguments.include?(nil)

        expected = File.open(file.path, "r:UTF-8") { |io| io.each_line(*arguments, chomp:).to_a }
        assert_operator expected, :==, reader_of(shift_jis(text)).each_line(*arguments, chomp:).to_a,
                        [arguments, chomp].inspect
      end
    end
    assert_nil reader_of("").gets
  end

  def test_csv_reads_it
    rows = Array.new(2000) { |index| ["図書館#{index}", "#{SENTENCE}\r\n続き"] }.unshift(%w[名前 備考])
    bytes = shift_jis(rows.map { |row| row.to_csv(row_sep: "\r\n") }.join)
    assert_operator rows, :==, CSV.new(reader_of(bytes)).read
    assert_equal "図書館0", CSV.new(reader_of(bytes), headers: true).first["名前"]
  end

  def test_line_buffered_holds_no_line_back
    IO.pipe(binmode: true) do |output, input|
      input.write(shift_jis("#{SENTENCE}\n"))
      assert_equal "#{SENTENCE}\n", Unbake::EncodingReader.new(output, line_buffered: true).gets
    end
  end

  def test_open_takes_a_path_unpacks_it_and_refuses_what_is_not_text
    Dir.mktmpdir do |folder|
      path = Pathname(folder) / "notes.txt.gz"
      path.binwrite(Zlib.gzip(shift_jis("<meta charset=koi8-r>#{SENTENCE}")))
      assert_equal "<meta charset=koi8-r>#{SENTENCE}", Unbake.open(path, &:read)
      path.binwrite(Zlib.gzip(shift_jis(LONG))[..-20])
      assert_match(/gzip/, assert_raises(Unbake::Error) { Unbake.open(path.to_s, &:read) }.message)
      path.binwrite("PK\x03\x04")
      assert_match(/zip archive/, assert_raises(Unbake::Error) { Unbake.open(path, &:read) }.message)
    end
  end

  def test_chunks_that_failed_are_not_given_again
    chunks = Enumerator.new do |yielder|
      yielder << "text"
      raise IOError
    end
    reader = Unbake::EncodingReader.new(chunks)
    assert_same assert_raises(IOError) { reader.read }, assert_raises(IOError) { reader.read }
  end

  def test_a_source_that_is_cut_short_does_not_pass_for_the_end
    reader = Unbake::EncodingReader.new(Enumerator.new { raise EOFError })
    assert_instance_of EOFError, assert_raises(IOError) { IO.copy_stream(reader, StringIO.new) }.cause
  end

  def test_strict_gives_the_text_before_the_bad_bytes_and_then_raises_for_good
    ["caf", "a" * 5000].each do |start|
      reader = reader_of("#{start}\xE9!", **STRICT)
      assert_equal start, reader.read(10_000)
      2.times { assert_equal start.size, assert_raises(Unbake::Error) { reader.read(10_000) }.offset }
      assert_raises(Unbake::Error) { reader_of("#{start}\xE9!", **STRICT).read }
    end
  end

  def test_close_closes_the_source
    reader = Unbake::EncodingReader.new(source = StringIO.new("text"))
    2.times { assert_nil reader.close }
    assert_predicate source, :closed?
    assert_predicate reader, :closed?
    assert_raises(IOError) { reader.read }
  end

  def test_a_source_must_be_an_io
    ["text", nil, Pathname(__FILE__)].each do |source|
      assert_raises(TypeError) { Unbake::EncodingReader.new(source) }
    end
    assert_raises(TypeError) { Unbake::EncodingReader.new(Script.new(5)).read }
  end

  private

  # Makes an interrupt due as each chunk is fed, as Timeout's thread would, and tries again. It
  # returns how many there were, and takes no text.
  def interrupt_at_every_step(reader)
    count = 0
    trace = TracePoint.new(:c_return) do |call|
      next unless call.method_id == :feed && !call.return_value.to_s.empty?

      count += 1
      Thread.current.raise(Timeout::Error)
    end
    begin
      trace.enable(target_thread: Thread.current) { reader.gets("no such separator", 2_000_000) && flunk }
    rescue Timeout::Error
      retry if count < 15
    end
    count
  end

  def observe(io, name, *args)
    args = args.map(&:dup)
    result = io.public_send(name, *args)
    [result, *args].map { |value| value.is_a?(String) ? [value.b.hash, value.encoding] : value }
  end
end
