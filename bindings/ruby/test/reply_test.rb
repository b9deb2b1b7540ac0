# frozen_string_literal: true

require "net/http"
require "nokogiri"
require "open-uri"
require_relative "test_helper"

# The replies of Net::HTTP and open-uri.
class ReplyTest < Minitest::Test
  include Support

  LONG = (PAGE + (SENTENCE * 3000)).freeze
  GZIP = { "Content-Encoding" => "gzip" }.freeze

  WAYS = {
    whole: ->(url) { Unbake.from_response(Net::HTTP.get_response(URI(url))).text },
    arriving: ->(url) { Net::HTTP.get_response(URI(url)) { |reply| break Unbake.open(reply, &:read) } },
    open_uri: ->(url) { Unbake::EncodingReader.new(URI(url).open(proxy: nil)).read }
  }.freeze

  WAYS.each do |name, fetch|
    define_method("test_#{name}_a_body_is_unpacked_once") do
      [[PAGE, {}], [LONG, {}], [LONG, GZIP], ["<p>a", GZIP]].each do |text, fields|
        assert_operator text, :==, serve(Zlib.gzip(shift_jis(text)), fields, &fetch)
      end
    end

    define_method("test_#{name}_the_header_counts") do
      { "windows-1251" => "й", "iso-8859-7" => "ι" }.each do |label, text|
        assert_equal text, serve("\xE9".b, { "Content-Type" => "text/plain; charset=#{label}" }, &fetch)
      end
    end

    define_method("test_#{name}_what_is_no_whole_page_is_an_error") do
      { "%PDF-1.7\n" => /PDF/, "\7\0\0\0\xC8\1\0\0!\0[".b * 300 => /refused/, Zlib.gzip(LONG)[..-20] => /gzip/ }
        .each { |body, cause| assert_match cause, assert_raises(Unbake::Error) { serve(body, &fetch) }.message }
      [PAGE, LONG].each do |text|
        error = assert_raises(Unbake::Error) { serve(shift_jis(text), { "Content-Length" => 999_999 }, &fetch) }
        assert_match(/cut short/, error.message)
      end
    end
  end

  def test_a_dropped_connection_raises_through_nokogiri
    bytes = shift_jis(LONG)
    [[bytes, { "Content-Length" => 999_999 }],
     [Zlib.gzip(bytes)[..-20], GZIP.merge("Content-Length" => nil)],
     ["fffff\r\n".b + bytes, { "Transfer-Encoding" => "chunked", "Content-Length" => nil }]].each do |body, fields|
      serve(body, fields) do |url|
        assert_raises(Unbake::Error, EOFError) do
          Net::HTTP.get_response(URI(url)) { |reply| Unbake.open(reply) { |page| Nokogiri::HTML4(page, nil, "UTF-8") } }
        end
      end
    end
  end

  def test_the_reply_to_head_is_not_cut_short
    serve(shift_jis(PAGE)) do |url|
      assert_equal "", Unbake.from_response(Net::HTTP.start("127.0.0.1", URI(url).port) { |http| http.head("/") }).text
    end
  end

  def test_what_is_no_response_is_refused
    assert_raises(TypeError) { Unbake.from_response("<p>") }
  end
end
