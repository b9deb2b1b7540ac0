# frozen_string_literal: true

require "net/http"
require "pathname"
require "tempfile"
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
    ["text", nil, Pathname(__FILE__), Net::HTTPOK.new("1.1", "200", "OK")].each do |source|
      assert_raises(TypeError) { Unbake::EncodingReader.new(source) }
    end
    assert_raises(TypeError) { Unbake::EncodingReader.new(Script.new(5)).read }
  end

  private

  def observe(io, name, *args)
    args = args.map(&:dup)
    result = io.public_send(name, *args)
    [result, *args].map { |value| value.is_a?(String) ? [value.b.hash, value.encoding] : value }
  end
end
