# frozen_string_literal: true

module Unbake
  # The UTF-8 that a source has given and a reader has not yet taken.
  class TextBuffer
    def initialize(source, transcoder, must_be_text:)
      @source = source
      @transcoder = transcoder
      @bytes = "".b
      @source_ended = false
      @refusal = nil
      @must_be_text = must_be_text
      @has_given_text = false
    end

    def size = @bytes.bytesize

    def report = Results.parse(Report, @transcoder.report)

    # Reads on until it holds +wanted+ bytes, or the text has ended.
    def fill(wanted)
      nil while size < wanted && advance
    end

    # Reads as far as the next line's end, and returns its length. +limit+ cuts no character in two.
    def line_length(separator, limit)
      searched = 0
      until (found = separator && @bytes.index(separator, searched)) || size >= limit
        searched = [size - separator.to_s.bytesize, 0].max
        break unless advance
      end
      character_end([found ? found + separator.bytesize : size, limit].min)
    end

    def take(length)
      bytes = @bytes.byteslice(0, length)
      @bytes = @bytes.byteslice(bytes.bytesize..)
      bytes
    end

    private

    def character_end(offset)
      offset += 1 while @bytes.getbyte(offset)&.between?(0x80, 0xBF)
      offset
    end

    # Adds to the bytes, and tells whether more may come. Interrupts wait, since Timeout's could
    # otherwise land while a chunk is neither in the source nor here.
    def advance
      raise @refusal if @refusal

      Thread.handle_interrupt(Object => :never) do
        # Feeding nothing raises the error, if any, that waited behind the last text.
        @transcoder.feed("", false)
        next false if @source_ended

        chunk = @source.next_chunk
        @source_ended = chunk.nil?
        append(@transcoder.feed(chunk || "", @source_ended))
      end
    end

    def append(text)
      refuse_binary if @must_be_text && (@source_ended || !(@has_given_text || text.empty?))
      @has_given_text ||= !text.empty?
      @bytes << text.force_encoding(Encoding::BINARY)
    end

    # A report takes time to make, so this is asked only before the first text and the last.
    def refuse_binary
      binary = report.warnings.find { |warning| warning.kind == "binary" }
      raise @refusal = Error.new("the body is refused: #{binary.message}") if binary
    end
  end
  private_constant :TextBuffer
end
