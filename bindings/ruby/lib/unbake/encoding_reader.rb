# frozen_string_literal: true

module Unbake
  # Reads an IO in any encoding, and gives UTF-8. It holds the bytes that are in dispute itself, so
  # the IO is never rewound and can be a pipe or a socket.
  #
  #   Nokogiri::HTML4(Unbake::EncodingReader.new(io), nil, "UTF-8")
  #
  # The IO's own exceptions pass through. No byte is lost to one, so reading an IO can go on after
  # a timeout. Under <tt>errors: :strict</tt>, Error is raised after the text before the bad bytes.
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

    # +source+ responds to +readpartial+ or +read+ as an IO does, or else to +each+ with chunks.
    def initialize(source, **options)
      @source = Source.new(source)
      @transcoder = Arguments.settings(options).transcoder
      @buffer = "".b
      @source_ended = false
      @closed = false
      @error = nil
    end

    # As IO#read. With no +length+ it gives the rest of the text, tagged UTF-8. With one it gives
    # that many bytes of UTF-8, tagged binary since they may end within a character, or +nil+ at
    # the end.
    def read(length = nil, outbuf = nil)
      return read_rest(outbuf) if length.nil?

      fill(checked(length))
      bytes = take(length, outbuf)
      bytes unless bytes.empty? && length.positive?
    end

    # As IO#readpartial: at most +maxlen+ bytes, and it waits for the source only if there are none.
    def readpartial(maxlen, outbuf = nil)
      fill_partly(checked(maxlen))
      bytes = take(maxlen, outbuf)
      raise EOFError, "end of file reached" if bytes.empty? && maxlen.positive?

      bytes
    end

    def eof?
      fill(1)
      @buffer.empty?
    end

    def external_encoding = Encoding::UTF_8

    # The Report on what has been read from the source so far.
    def report = Results.parse(Report, @transcoder.report)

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

    def read_rest(outbuf)
      fill(Float::INFINITY)
      take(@buffer.bytesize, outbuf).force_encoding(Encoding::UTF_8)
    end

    # Reads on until the buffer holds +size+ bytes, or the text has ended.
    def fill(size)
      raise IOError, "closed stream" if @closed

      @error = nil
      nil while @buffer.bytesize < size && advance
    rescue StandardError => e
      raise @error = e unless short_read?(e, size)
    end

    # A read by length hands over the text before bad bytes. The next read meets them again.
    def short_read?(error, size) = error.is_a?(Error) && size.finite? && !@buffer.empty?

    # Adds to the buffer, and tells whether more may come.
    def advance
      # Feeding nothing raises the error, if any, that waited behind the last text.
      @transcoder.feed("", false)
      return false if @source_ended

      chunk = @source.next_chunk
      @source_ended = chunk.nil?
      text = @transcoder.feed(Arguments.bytes(chunk || ""), @source_ended)
      @buffer << text.force_encoding(Encoding::BINARY)
    end

    def take(length, outbuf)
      bytes = @buffer.byteslice(0, length)
      @buffer = @buffer.byteslice(bytes.bytesize..)
      return bytes unless outbuf

      encoding = outbuf.encoding
      outbuf.replace(bytes).force_encoding(encoding)
    end
  end
end
