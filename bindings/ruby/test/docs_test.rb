# frozen_string_literal: true

require "tmpdir"
require_relative "test_helper"

# Runs the examples in the docs as one program. A comment after +puts+ is the line that it prints.
class DocsTest < Minitest::Test
  include Support

  def test_the_examples_print_what_they_say
    examples = File.read("#{PROJECT}/docs/ruby.md", encoding: "UTF-8").scan(/^```ruby\n(.*?)^```/m).join
    expected = examples.scan(/^ *puts .* # (.*\n)/).join
    refute_empty expected

    serve(shift_jis(PAGE)) do |url|
      program = examples.gsub("https://example.jp/", url)
      refute_match %r{://(?!127\.0\.0\.1:)}, program, "an example may call only the test's server"
      Dir.mktmpdir do |folder|
        File.binwrite("#{folder}/page.html", shift_jis(PAGE))
        File.write("#{folder}/cities.csv", "city,dish\r\nKöln,Klöße\r\n", encoding: "Windows-1252")
        File.write("#{folder}/examples.rb", program)
        output, = capture_io { Dir.chdir(folder) { load "#{folder}/examples.rb" } }
        assert_equal expected.b, output.b
      end
    end
  end
end
