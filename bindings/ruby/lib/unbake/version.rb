# frozen_string_literal: true

module Unbake
  VERSION = "0.2.0"
end
