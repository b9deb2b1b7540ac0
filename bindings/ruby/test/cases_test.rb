# frozen_string_literal: true

require "json"
require "open3"
require_relative "test_helper"

# The same answers as the command and the other bindings.
class CasesTest < Minitest::Test
  include Support

  JSON.parse(File.read("#{PROJECT}/corpora/cases.json", encoding: "UTF-8"), symbolize_names: true).each do |row|
    define_method("test_#{row[:what]}") do
      input = row[:string] || [row[:hex]].pack("H*")
      assert_answer(row) { Unbake.public_send(row[:call], input, **row[:options]) }
      assert_answer(row) { read_byte_by_byte(input, **row[:options]) } if row[:call] == "decode"
    end
  end

  def test_each_page_in_a_folder_gives_the_commands_text
    command, folder = ENV.values_at("UNBAKE_COMMAND", "UNBAKE_PAGES")
    skip "set UNBAKE_COMMAND and UNBAKE_PAGES" unless command && folder

    paths = Dir.glob("#{folder}/**/*").select { |path| File.file?(path) }
    differing = paths.reject do |path|
      bytes = File.binread(path)
      converted, visible = [[], ["text"]].map do |task|
        Open3.capture2(command, *task, "-q", stdin_data: bytes, binmode: true).first.force_encoding("UTF-8")
      end
      streamed = reader_of(bytes).read
      [Unbake.decode(bytes).text, streamed,
       Unbake.text(bytes)] == [converted, converted, visible]
    end
    refute_empty paths
    assert_empty differing
  end

  private

  def read_byte_by_byte(bytes, **options)
    reader = Unbake::EncodingReader.new(Script.new(*bytes.chars), **options)
    { text: reader.read }.merge(reader.report.to_h)
  end

  def assert_answer(row, &)
    return assert_equal row[:error][:offset], assert_raises(Unbake::Error, &).offset if row[:error]

    found = yield
    return assert_equal row[:expect][:text], found if found.is_a?(String)

    fields = found.to_h.slice(*row[:expect].keys)
    assert_equal(row[:expect], fields.transform_values { |value| value.is_a?(Array) ? value.map(&:to_h) : value })
  end
end
