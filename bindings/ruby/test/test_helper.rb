# frozen_string_literal: true

require "minitest/autorun"
require "socket"
require "stringio"
require "unbake"

# What the tests share.
module Support
  PROJECT = ENV.fetch("UNBAKE_PROJECT") { File.expand_path("../../..", __dir__) }

  TITLE = "図書館のお知らせ"
  SENTENCE = "図書館は来週の月曜日から、蔵書点検のため休館します。"
  PAGE = %(<title>#{TITLE}</title><p>#{SENTENCE}<a href="/休館日">休館日</a>).freeze

  # A source with nothing but +read+. It gives each step in turn, or raises it.
  class Script
    def initialize(*steps)
      @steps = steps
    end

    def read(_length)
      step = @steps.shift
      step.is_a?(Exception) ? raise(step) : step
    end
  end

  def shift_jis(text) = text.encode("Windows-31J").b

  def reader_of(bytes, **options) = Unbake::EncodingReader.new(StringIO.new(bytes), **options)

  # Yields the URL of a server on loopback that sends +body+ under a header that lies.
  def serve(body, fields = {})
    fields = { "Content-Type" => "text/html; charset=iso-8859-1", "Content-Length" => body.bytesize }.merge(fields)
    server = TCPServer.new("127.0.0.1", 0)
    thread = Thread.new { loop { reply(server.accept, body, fields.compact) } }
    yield "http://127.0.0.1:#{server.addr[1]}/"
  ensure
    thread&.kill&.join
    server&.close
  end

  def reply(client, body, fields)
    is_head = client.gets("\r\n\r\n").start_with?("HEAD")
    lines = fields.map { |name, value| "#{name}: #{value}\r\n" }
    client.write("HTTP/1.1 200 OK\r\n", *lines, "Connection: close\r\n\r\n", is_head ? "" : body)
  ensure
    client.close
  end
end
