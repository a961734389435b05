locals {
  copied_into_each_stack = true
}
