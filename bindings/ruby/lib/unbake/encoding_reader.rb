# frozen_string_literal: true

module Unbake
  # Reads an IO in any encoding, and gives UTF-8. It holds the bytes that are in dispute itself, so
  # the IO is never rewound and can be a pipe or a socket.
  #
  #   Unbake::EncodingReader.wrap(io) { |reader| Nokogiri::HTML4(reader, nil, "UTF-8") }
  #
  # After the IO's own exception or a timeout, the next read goes on with no byte lost, or raises if
  # that is not sure. Under <tt>errors: :strict</tt>, Error comes after the text before the bad bytes.
  class EncodingReader
    # Yields a reader, closes it, and returns what the block did.
    #
    # Nokogiri takes any exception from +read+ for the end of the page. If the reader's last read
    # failed, this raises that exception again, so that half a page cannot pass for a whole one.
    def self.wrap(source, **options)
      reader = new(source, **options)
      begin
        yield reader
      ensure
        reader.close
        raise reader.error if reader.error
      end
    end

    # The exception that the last read raised, or +nil+.
    attr_reader :error

    # +source+ responds to +readpartial+ or +read+ as an IO does, or else to +each+ with chunks. A
    # response of Net::HTTP or open-uri is read as Unbake.from_response reads it.
    def initialize(source, **options)
      source = Body.of_reply(source) if Body.reply?(source)
      @source = source.is_a?(Body) ? source : Source.new(source)
      transcoder = Arguments.settings(options, hints: @source.hints).transcoder
      @buffer = TextBuffer.new(@source, transcoder, must_be_text: @source.reply? && !options[:recode_anyway])
      @closed = false
      @error = nil
    end

    # As IO#read. With no +length+ it gives the rest of the text, tagged UTF-8. With one it gives
    # that many bytes of UTF-8, tagged binary since they may end within a character, or +nil+ at
    # the end.
    def read(length = nil, outbuf = nil)
      reading do
        fill(length.nil? ? Float::INFINITY : checked(length))
        next take(@buffer.size, outbuf).force_encoding(Encoding::UTF_8) if length.nil?

        bytes = take(length, outbuf)
        bytes unless bytes.empty? && length.positive?
      end
    end

    # As IO#readpartial: at most +maxlen+ bytes, and it waits for the source only if there are none.
    def readpartial(maxlen, outbuf = nil)
      bytes = reading do
        fill_partly(checked(maxlen))
        take(maxlen, outbuf)
      end
      raise EOFError, "end of file reached" if bytes.empty? && maxlen.positive?

      bytes
    end

    # As IO#gets, but with no mode for paragraphs.
    def gets(separator = "\n", limit = nil, chomp: false)
      return gets("\n", separator, chomp:) if separator.is_a?(Integer)
      raise ArgumentError, "the separator must not be empty" if separator == ""

      separator &&= Arguments.utf8(separator)
      line = next_line(separator, limit)
      chomp ? line&.chomp(separator) : line
    end

    # As IO#each_line.
    def each_line(*arguments, chomp: false)
      return to_enum(:each_line, *arguments, chomp:) unless block_given?
      raise ArgumentError, "invalid limit: 0 for each_line" if arguments.include?(0)

      while (line = gets(*arguments, chomp:))
        yield line
      end
      self
    end

    def eof?
      reading { fill(1) }
      @buffer.size.zero?
    end

    def external_encoding = Encoding::UTF_8

    def internal_encoding = nil

    # The Report on what has been read from the source so far.
    def report = @buffer.report

    # Closes the source too.
    def close
      @source.close unless @closed
      @closed = true
      nil
    end

    def closed? = @closed

    def inspect = "#<#{self.class}#{" (closed)" if @closed}>"

    private

    def checked(length)
      raise TypeError, "expected an Integer, not #{length.class}" unless length.is_a?(Integer)
      raise ArgumentError, "negative length #{length} given" if length.negative?

      length
    end

    # A source's own EOFError means a body cut short, which must not pass for the end of the text.
    def fill_partly(maxlen)
      fill(maxlen.clamp(0, 1))
    rescue EOFError => e
      raise IOError, "the source was cut short: #{e.message}"
    end

    # Runs a read, and keeps its exception for +error+.
    def reading
      raise IOError, "closed stream" if @closed

      begin
        @error = nil
        yield
      rescue StandardError => e
        raise @error = e
      end
    end

    # A read by length hands over the text before bad bytes. The next read meets them again.
    def fill(size)
      @buffer.fill(size)
    rescue Error
      raise if size.infinite? || @buffer.size.zero?
    end

    def next_line(separator, limit)
      limit = Float::INFINITY if limit.nil? || limit.negative?
      line = reading { @buffer.take(@buffer.line_length(separator&.b, limit)) }
      line.force_encoding(Encoding::UTF_8) unless line.empty? && limit.positive?
    end

    def take(length, outbuf)
      bytes = @buffer.take(length)
      return bytes unless outbuf

      encoding = outbuf.encoding
      outbuf.replace(bytes).force_encoding(encoding)
    end
  end
end
