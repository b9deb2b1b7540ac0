# frozen_string_literal: true

module Unbake
  VERSION = "0.3.0"
end
