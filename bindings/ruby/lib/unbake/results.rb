# frozen_string_literal: true

require "json"

module Unbake
  # Which encoding an input is in, and why.
  Detection = Struct.new(:encoding, :source, :confidence, :language, :declarations, :alternatives,
                         keyword_init: true)

  # A Detection's fields, and what the conversion changed.
  Report = Struct.new(*Detection.members, :replaced, :repairs, :mixed, keyword_init: true)

  # A Report's fields, and the text.
  Decoded = Struct.new(*Report.members, :text, keyword_init: true)

  # A label that the header or the document gave.
  Declaration = Struct.new(:source, :label, :offset, :length, :overruled, keyword_init: true) # rubocop:disable Lint/StructNewOverride

  # An encoding that would give another text.
  Alternative = Struct.new(:encoding, :confidence, keyword_init: true)

  # A second encoding that <tt>repair: true</tt> met within an input.
  MixedEncoding = Struct.new(:encoding, :bytes, :offset, keyword_init: true)

  # The verdict on a text, and the flaws behind it.
  Assessment = Struct.new(:verdict, :chars, :findings, keyword_init: true)

  # All the flaws of one kind.
  Finding = Struct.new(:kind, :count, :sample, keyword_init: true) # rubocop:disable Lint/StructNewOverride

  # Makes results of the library's JSON.
  module Results
    LISTS = { declarations: Declaration, alternatives: Alternative, mixed: MixedEncoding,
              findings: Finding }.freeze

    def self.parse(type, json, **more)
      fields = JSON.parse(json, symbolize_names: true).to_h do |name, value|
        [name, LISTS.key?(name) ? value.map { |item| LISTS[name].new(**item).freeze } : value]
      end
      type.new(**fields, **more).freeze
    end
  end
  private_constant :Results
end
