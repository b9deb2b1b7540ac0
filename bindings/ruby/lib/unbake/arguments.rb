# frozen_string_literal: true

module Unbake
  # Turns the caller's arguments into those of the library, which takes each option as text.
  module Arguments
    # The options, each with the method that checks and spells its value.
    OPTIONS = {
      content_type: :text, url: :url, lang: :text, only: :labels, prefer: :labels, encoding: :label,
      policy: :text, type: :text, errors: :text, replacement: :text, declaration: :text,
      repair: :boolean, recode_anyway: :boolean, line_buffered: :boolean, window: :integer
    }.freeze
    CHECK_OPTIONS = OPTIONS.merge(min_chars: :integer).freeze

    class << self
      # +hints+ come from the input, and yield to the caller's +options+.
      def settings(options, known = OPTIONS, hints: {})
        unknown = options.keys - known.keys
        raise ArgumentError, "unknown keyword: #{unknown.first.inspect}" unless unknown.empty?

        Native::Settings.new(spelt(hints.merge(options.compact), known.merge(path: :text)))
      end

      def bytes(value)
        String.try_convert(value) or raise TypeError, "expected a String, not #{value.class}"
      end

      # A string's text as UTF-8. One that is tagged binary or ASCII is taken to be UTF-8 already.
      def utf8(value)
        string = bytes(value)
        case string.encoding
        when Encoding::UTF_8 then string
        when Encoding::BINARY, Encoding::US_ASCII then string.dup.force_encoding(Encoding::UTF_8)
        else string.encode(Encoding::UTF_8)
        end
      end

      # As +utf8+, for a string that must be valid.
      def valid_utf8(value)
        text = utf8(value)
        return text if text.valid_encoding?

        raise ArgumentError, "invalid byte sequence in UTF-8; for bytes, use decode(bytes, repair: true)"
      end

      private

      def spelt(values, types)
        types.filter_map { |name, type| [name.to_s, send(type, values[name], name)] unless values[name].nil? }
      end

      # A header may hold any bytes, and that must not stop a crawl.
      def text(value, name)
        utf8(expect(value, name, String, Symbol).to_s).scrub
      end

      def url(value, name)
        text(value.respond_to?(:host) ? value.to_s : value, name)
      end

      def label(value, name)
        text(expect(value, name, String, Symbol, Encoding).to_s, name)
      end

      def labels(value, name)
        expect(value, name, Array).map { |item| label(item, name) }.join(",")
      end

      def boolean(value, name)
        expect(value, name, TrueClass, FalseClass).to_s
      end

      def integer(value, name)
        expect(value, name, Integer).to_s
      end

      def expect(value, name, *types)
        return value if types.any? { |type| value.is_a?(type) }

        raise TypeError, "#{name}: expected #{types.join(" or ")}, not #{value.class}"
      end
    end
  end
  private_constant :Arguments
end
