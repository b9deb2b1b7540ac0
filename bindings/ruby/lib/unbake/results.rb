# frozen_string_literal: true

require "json"

module Unbake
  # Makes a result's JSON that of the command.
  module Serializable
    def to_json(*arguments) = to_h.to_json(*arguments)
  end
  private_constant :Serializable

  # Which encoding an input is in, and why.
  Detection = Struct.new(:encoding, :source, :confidence, :language, :declarations, :alternatives,
                         :warnings, keyword_init: true)

  # A Detection's fields, and what the conversion changed.
  Report = Struct.new(*Detection.members - [:warnings], :replaced, :repairs, :mixed, :warnings, keyword_init: true)

  # A Report's fields, and the text.
  Decoded = Struct.new(*Report.members - [:warnings], :text, :warnings, keyword_init: true)

  # A label that the header or the document gave.
  Declaration = Struct.new(:source, :label, :offset, :length, :overruled, keyword_init: true) # rubocop:disable Lint/StructNewOverride

  # An encoding that would give another text.
  Alternative = Struct.new(:encoding, :confidence, keyword_init: true)

  # A second encoding within an input.
  MixedEncoding = Struct.new(:encoding, :bytes, :offset, keyword_init: true)

  # A doubt about the text, or something unusual in the input.
  Warning = Struct.new(:kind, :message, keyword_init: true)

  # The verdict on a text, and the flaws behind it.
  Assessment = Struct.new(:verdict, :chars, :findings, keyword_init: true)

  # All the flaws of one kind.
  Finding = Struct.new(:kind, :count, :sample, keyword_init: true) # rubocop:disable Lint/StructNewOverride

  # Makes results of the library's JSON.
  module Results
    LISTS = { declarations: Declaration, alternatives: Alternative, mixed: MixedEncoding,
              findings: Finding, warnings: Warning }.freeze

    [Detection, Report, Decoded, Assessment, *LISTS.values].each { |type| type.include(Serializable) }

    def self.parse(type, json, **more)
      fields = JSON.parse(json, symbolize_names: true).to_h do |name, value|
        [name, LISTS.key?(name) ? value.map { |item| LISTS[name].new(**item).freeze } : value]
      end
      type.new(**fields, **more).freeze
    end
  end
  private_constant :Results
end
