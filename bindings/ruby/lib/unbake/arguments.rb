# frozen_string_literal: true

module Unbake
  # Turns the caller's arguments into those of the library, which takes each option as text.
  module Arguments
    # The options, each with the method that checks and spells its value.
    OPTIONS = {
      content_type: :text, url: :url, lang: :text, only: :labels, encoding: :label, policy: :text,
      type: :text, errors: :text, replacement: :text, declaration: :text, repair: :boolean,
      window: :integer
    }.freeze
    CHECK_OPTIONS = OPTIONS.merge(min_chars: :integer).freeze

    class << self
      def settings(options, known = OPTIONS)
        unknown = options.keys - known.keys
        raise ArgumentError, "unknown keyword: #{unknown.first.inspect}" unless unknown.empty?

        given = known.reject { |name, _| options[name].nil? }
        Native::Settings.new(given.map { |name, type| [name.to_s, send(type, options[name], name)] })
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

      private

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
