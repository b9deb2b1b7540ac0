# frozen_string_literal: true

require "io/wait"

module Unbake
  # The chunks of an IO, or of anything whose +each+ yields strings.
  #
  # A reader calls it with interrupts such as Timeout's held back. It lets them in while it waits.
  class Source
    CHUNK_SIZE = 64 * 1024

    def initialize(origin)
      unless %i[readpartial read each].any? { |name| origin.respond_to?(name) }
        raise TypeError, "expected an IO, or chunks that respond to each, not #{origin.class}"
      end

      # A Pathname's read starts from the top at each call, and so would never end.
      raise TypeError, "expected an IO, not a path; use Unbake.open" if origin.respond_to?(:binread)

      @origin = origin
      @failure = nil
    end

    # The next chunk, or +nil+ at the end.
    def next_chunk
      raise @failure if @failure

      chunk = @origin.is_a?(IO) ? read_when_ready : read_interruptibly
      chunk.nil? ? nil : Arguments.bytes(chunk)
    end

    def hints = {}

    def reply? = false

    def close
      @origin.close if @origin.respond_to?(:close)
    end

    private

    # An interrupt within the wait takes no byte with it, as one within a read can.
    def read_when_ready
      Thread.handle_interrupt(Object => :immediate) { @origin.wait_readable } unless @origin.stat.file?
      read_partial
    end

    # Only an exception of the origin's own shows that it has lost nothing.
    def read_interruptibly
      @failure = IOError.new("an earlier read was interrupted, so text may be lost")
      chunk = Thread.handle_interrupt(Object => :on_blocking) { read_any }
      @failure = nil
      chunk
    rescue StandardError => e
      # After an exception an Enumerator would start over, and give its first chunks twice.
      @failure = e if @fiber
      @failure = nil unless @fiber || interruption?(e)
      raise
    end

    # Timeout raises from another thread, whereas subclasses such as Net::ReadTimeout are a source's own.
    def interruption?(error) = defined?(Timeout::Error) && error.instance_of?(Timeout::Error)

    def read_any
      if @origin.respond_to?(:readpartial) then read_partial
      elsif @origin.respond_to?(:read) then read_full
      else
        resume_each
      end
    end

    def read_partial
      @origin.readpartial(CHUNK_SIZE)
    rescue EOFError
      nil
    end

    def read_full
      chunk = @origin.read(CHUNK_SIZE)
      chunk unless chunk == ""
    end

    def resume_each
      @fiber ||= Fiber.new do
        @origin.each { |chunk| Fiber.yield(Arguments.bytes(chunk)) }
        nil
      end
      @fiber.resume
    end
  end
  private_constant :Source
end
