# frozen_string_literal: true

module Unbake
  # Bytes that cannot be decoded, under <tt>errors: :strict</tt>.
  class Error < StandardError
    # Where the bytes start in the input.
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
