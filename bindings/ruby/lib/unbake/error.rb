# frozen_string_literal: true

module Unbake
  # Input that gives no text: bytes that cannot be decoded under <tt>errors: :strict</tt>, or a file
  # or a reply that is not text or is cut short.
  class Error < StandardError
    # Where the bytes start in the input, or +nil+ if no one place is at fault.
    attr_reader :offset

    # The name of the encoding that could not decode them, or +nil+ if several were in the running.
    attr_reader :encoding

    def initialize(message = nil, offset: nil, encoding: nil)
      super(message)
      @offset = offset
      @encoding = encoding
    end
  end
end
