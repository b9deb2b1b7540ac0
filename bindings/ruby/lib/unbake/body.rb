# frozen_string_literal: true

require "zlib"

module Unbake
  # The chunks of a file or of an HTTP reply: unpacked, refused if they are not text, and with an
  # error at the end if they were cut.
  class Body
    # The options that the file or the reply gives.
    attr_reader :hints

    class << self
      # Whether it is a response of Net::HTTP, or what open-uri returns.
      def reply?(origin) = origin.respond_to?(:read_body) || origin.respond_to?(:base_uri)

      def of_file(io) = new(io, { path: (io.path if io.is_a?(File)) })

      def of_reply(reply) = reply.respond_to?(:read_body) ? of_net_http(reply) : of_open_uri(reply)

      private

      def of_net_http(reply)
        fields = reply.each_header.to_h
        # Net::HTTP has no public way to tell whether the body has been read, or whether there is one.
        if reply.instance_variable_get(:@read) || !reply.instance_variable_get(:@body_exist)
          return of_read_reply(reply, fields)
        end

        # Left to Net::HTTP, a packed body could be cut with no error.
        reply.decode_content = false
        of_parts(reply.to_enum(:read_body), reply.code, fields, reply.uri)
      end

      def of_read_reply(reply, fields)
        body = reply.instance_variable_get(:@read) ? reply.body : nil
        raise IOError, "the body has been read, and was not kept" unless body.nil? || body.is_a?(String)

        of_parts([*body], reply.code, body ? with_true_length(fields, body) : {}, reply.uri)
      end

      def of_open_uri(io)
        fields = io.respond_to?(:string) ? with_true_length(io.meta, io.string) : io.meta
        of_parts(io, io.status&.first || 200, fields, io.base_uri)
      end

      # Older Net::HTTP unpacks a body and keeps the packed length, which for a tiny page is the greater.
      def with_true_length(fields, body)
        length = fields["content-length"].to_i
        packed = length > body.bytesize && length == Zlib.gzip(body).bytesize
        packed ? fields.except("content-length") : fields
      end

      def of_parts(chunks, status, fields, url)
        fields = fields.map { |field| field.map { |text| Arguments.utf8(text).scrub } }
        new(chunks, { content_type: fields.assoc("content-type")&.last, url: }, [status.to_i, fields])
      end
    end

    def initialize(origin, hints, head = nil)
      @source = Source.new(origin)
      @hints = hints
      @head = head
      @native = nil
      @failure = nil
    end

    # The next chunk, or +nil+ at the end.
    def next_chunk
      raise @failure if @failure

      @native ||= start
      @native.read { @source.next_chunk }
    rescue StandardError => e
      raise @failure = e
    end

    def reply? = !@head.nil?

    def close = @source.close

    private

    def start
      # If a timeout leaves this method, the bytes that were looked at are gone.
      @failure = IOError.new("an earlier read was interrupted, so text may be lost")
      pull = proc { @source.next_chunk }
      (@head ? Native::Body.of_reply(*@head, &pull) : Native::Body.of_file(&pull)).tap { @failure = nil }
    end
  end
  private_constant :Body
end
