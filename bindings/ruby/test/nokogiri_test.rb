# frozen_string_literal: true

require "net/http"
require "nokogiri"
require_relative "test_helper"

class NokogiriTest < Minitest::Test
  include Support

  LYING = "<meta charset=iso-8859-1>#{PAGE}#{"<p>#{SENTENCE}" * 3000}".freeze
  FEED = %(<?xml version="1.0" encoding="ISO-8859-1"?><feed>#{TITLE}#{"<p>#{SENTENCE}</p>" * 300}</feed>).freeze

  # Gathers the text that a SAX parser meets.
  class Characters < Nokogiri::XML::SAX::Document
    def text = @text ||= +""

    def characters(string) = text << string
  end

  def test_a_document_that_nokogiri_alone_garbles
    [PAGE, LYING].each do |page|
      refute_equal TITLE, Nokogiri::HTML4(StringIO.new(shift_jis(page))).title
      document = Nokogiri::HTML4(reader_of(shift_jis(page)), nil, "UTF-8")
      assert_equal TITLE, document.title
      assert_equal page.scan(SENTENCE).size, document.text.scan(SENTENCE).size
    end
  end

  def test_an_html5_document
    assert_equal TITLE, Nokogiri::HTML5(reader_of(shift_jis(LYING))).title
  end

  def test_the_sax_parser
    characters = Characters.new
    Nokogiri::HTML4::SAX::Parser.new(characters).parse_io(reader_of(shift_jis(LYING)), "UTF-8")
    assert_equal "#{TITLE}#{SENTENCE}休館日#{SENTENCE * 3000}", characters.text
  end

  def test_xml_as_a_document_and_through_sax
    expected = TITLE + (SENTENCE * 300)
    assert_equal expected, Nokogiri::XML(reader_of(shift_jis(FEED), declaration: :remove), nil, "UTF-8", &:strict).text
    assert_equal expected, Nokogiri::XML(reader_of(shift_jis(FEED)), &:strict).text

    characters = Characters.new
    Nokogiri::XML::SAX::Parser.new(characters).parse(reader_of(shift_jis(FEED)))
    assert_equal expected, characters.text
  end

  def test_a_net_http_body_whole_and_as_it_arrives
    serve(shift_jis(LYING)) do |url|
      response = Net::HTTP.get_response(URI(url))
      assert_equal LYING, Unbake.decode(response.body, content_type: response["content-type"], declaration: :keep).text

      Net::HTTP.get_response(URI(url)) do |reply|
        reader = Unbake::EncodingReader.new(reply.to_enum(:read_body), content_type: reply["content-type"])
        assert_equal 3001, Nokogiri::HTML4(reader, nil, "UTF-8").text.scan(SENTENCE).size
        assert_equal %w[header meta], reader.report.declarations.select(&:overruled).map(&:source)
      end
    end
  end

  def test_wrap_raises_what_nokogiri_swallows
    failure = IOError.new("timed out")
    parsers = [->(reader) { Nokogiri::HTML4(reader, nil, "UTF-8") }, ->(reader) { Nokogiri::XML(reader, &:strict) }]
    parsers.each do |parse|
      source = Script.new(shift_jis(FEED)[..-100], failure)
      assert_same failure, assert_raises(IOError) { Unbake::EncodingReader.wrap(source, &parse) }
      assert_raises(Unbake::Error) do
        Unbake::EncodingReader.wrap(StringIO.new("<p>caf\xE9</p>"), encoding: "utf-8", errors: :strict, &parse)
      end
    end
  end

  def test_wrap_returns_the_blocks_value_and_closes_the_source
    source = StringIO.new(shift_jis(PAGE))
    assert_equal TITLE, Unbake::EncodingReader.wrap(source) { |reader| Nokogiri::HTML4(reader, nil, "UTF-8").title }
    assert_predicate source, :closed?
  end
end
