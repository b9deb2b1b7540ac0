# frozen_string_literal: true

module Unbake
  # The chunks of an IO, or of anything whose +each+ yields strings.
  class Source
    CHUNK_SIZE = 64 * 1024

    def initialize(origin)
      unless %i[readpartial read each].any? { |name| origin.respond_to?(name) }
        raise TypeError, "expected an IO, or chunks that respond to each, not #{origin.class}"
      end

      # A Pathname's read starts from the top at each call, and so would never end.
      raise TypeError, "expected an IO, not a path; open it first" if origin.respond_to?(:binread)
      # A Net::HTTP reply's each yields its headers.
      raise TypeError, "expected a body; pass reply.to_enum(:read_body)" if origin.respond_to?(:read_body)

      @origin = origin
      @failure = nil
    end

    # The next chunk, or +nil+ at the end.
    def next_chunk
      if @origin.respond_to?(:readpartial) then read_partial
      elsif @origin.respond_to?(:read) then read_full
      else
        resume_each
      end
    end

    def close
      @origin.close if @origin.respond_to?(:close)
    end

    private

    def read_partial
      @origin.readpartial(CHUNK_SIZE)
    rescue EOFError
      nil
    end

    def read_full
      chunk = @origin.read(CHUNK_SIZE)
      chunk unless chunk == ""
    end

    # Enumerator#next would start over after an exception, and give the first chunks twice.
    def resume_each
      raise @failure if @failure

      @fiber ||= Fiber.new do
        @origin.each { |chunk| Fiber.yield(Arguments.bytes(chunk)) }
        nil
      rescue StandardError => e
        raise @failure = e
      end
      @fiber.resume
    end
  end
  private_constant :Source
end
